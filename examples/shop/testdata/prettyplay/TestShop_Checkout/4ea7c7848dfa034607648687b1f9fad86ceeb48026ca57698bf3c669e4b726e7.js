// prettyplay step v2
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"Card accepted\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "fdefd3eb0bc5"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Card accepted');
}
