// prettyplay step v2
// key: "TestShop/Cart"
// type: "assertion"
// text: "Total is \"$43.50\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a1f7382baf11"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, ui }) {
  await expect(ui.value('Total')).toRead('$43.50');
}
