// prettyplay step v1
// key: "TestShop/Coupon"
// type: "action"
// text: "in the Coupon dialog, type \"TEA10\" into Code"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('dialog', { name: 'Coupon', exact: true })
    .getByLabel('Code', { exact: true })
    .fill('TEA10');
}
