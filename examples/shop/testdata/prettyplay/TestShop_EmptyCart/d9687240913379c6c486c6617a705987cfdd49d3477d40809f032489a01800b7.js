// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "assertion"
// text: "Items is 1"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "7c510cd65b79"
// step.timing: "settled"
// step.target: "expect definition by=items in=main at=10/19"

async function step({ page, expect, ui }) {
  await expect(ui.value('Items')).toRead('1');
}
