// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "go to Orders"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "c7a4ed652380"
// step.target: "click link 'Orders' to=/orders in='nav Main' at=3/4"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: 'Orders', exact: true }).click();
}
