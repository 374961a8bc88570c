// prettyplay step v2
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"within 30 days\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "67a93d4330c5"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('within 30 days');
}
