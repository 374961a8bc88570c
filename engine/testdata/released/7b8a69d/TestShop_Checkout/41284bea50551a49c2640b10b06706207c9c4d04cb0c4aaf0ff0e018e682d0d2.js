// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "go to Orders"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: 'Orders', exact: true }).click();
}
