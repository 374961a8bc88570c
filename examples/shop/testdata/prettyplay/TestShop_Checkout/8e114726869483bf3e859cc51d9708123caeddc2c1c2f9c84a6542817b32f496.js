// prettyplay step v2
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows {{ params.email }}"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a3b89705ac2d"
// step.timing: "settled"

async function step({ page, expect, ui, params }) {
  await expect(page).toShow(params.email);
}
