// prettyplay step v1
// key: "TestShop/Coupon"
// type: "action"
// text: "click Use a coupon"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "b9714d1a5f2a"
// step.target: "click button 'Use a coupon' in=main at=2/2"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Use a coupon', exact: true }).click();
}
