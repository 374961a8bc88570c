// prettyplay step v1
// key: "TestShop/Coupon"
// type: "action"
// text: "click Apply"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "00d167a37799"
// step.target: "click button 'Apply' to=/cart/coupon in='dialog Coupon' at=1/2"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
}
