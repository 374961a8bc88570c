// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "assertion"
// text: "the page shows \"Your cart is empty\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "02ba6e9f96e4"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Your cart is empty');
}
