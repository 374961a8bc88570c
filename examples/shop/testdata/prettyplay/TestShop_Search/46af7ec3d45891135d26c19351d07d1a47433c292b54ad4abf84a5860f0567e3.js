// prettyplay step v2
// key: "TestShop/Search"
// type: "assertion"
// text: "there are 2 rows"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "4d97b90eb638"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, ui }) {
  await expect(ui.row()).toHaveCount(2);
}
