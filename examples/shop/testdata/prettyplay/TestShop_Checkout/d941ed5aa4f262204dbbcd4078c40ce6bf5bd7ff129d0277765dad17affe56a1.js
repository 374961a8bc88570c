// prettyplay step v2
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the row with {{ params.order }} shows \"$12.00\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "9ab789bd73d8"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, ui, params }) {
  await expect(ui.row(params.order)).toShow('$12.00');
}
