// prettyplay step v2
// key: "TestShop/Search"
// type: "assertion"
// text: "the first row shows \"Strainer\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "9d0649826cd9"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, ui }) {
  await expect(ui.row().first()).toShow('Strainer');
}
