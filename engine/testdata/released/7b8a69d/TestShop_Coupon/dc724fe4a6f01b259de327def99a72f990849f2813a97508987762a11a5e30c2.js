// prettyplay step v1
// key: "TestShop/Coupon"
// type: "action"
// text: "click Use a coupon"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Use a coupon', exact: true }).click();
}
