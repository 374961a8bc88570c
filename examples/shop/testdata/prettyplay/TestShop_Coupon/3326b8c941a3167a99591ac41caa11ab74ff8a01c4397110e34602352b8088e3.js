// prettyplay step v2
// key: "TestShop/Coupon"
// type: "action"
// text: "click Apply"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "25622ebff1d5"
// step.target: "click button 'Apply' to=/cart/coupon in='dialog Coupon' at=1/2"
// step.answer: "POST /cart/coupon; GET /cart"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
}
