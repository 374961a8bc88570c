// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "go to Orders"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a572cd469cc8"
// step.target: "click link 'Orders' to=/orders in='nav Main' at=3/4"
// step.answer: "GET /orders"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Orders', exact: true }).click();
}
