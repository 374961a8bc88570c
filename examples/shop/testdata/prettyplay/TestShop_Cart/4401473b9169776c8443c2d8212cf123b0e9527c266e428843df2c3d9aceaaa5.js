// prettyplay step v2
// key: "TestShop/Cart"
// type: "assertion"
// text: "the page shows \"Added Teapot\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "6e2497ea94f8"
// step.timing: "briefly"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Added Teapot');
}
