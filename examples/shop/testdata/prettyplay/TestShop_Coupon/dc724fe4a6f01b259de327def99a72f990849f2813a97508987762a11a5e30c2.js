// prettyplay step v2
// key: "TestShop/Coupon"
// type: "action"
// text: "click Use a coupon"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "97a422b506ee"
// step.target: "click button 'Use a coupon' in=main at=2/2"
// step.answer: "new words #2a12"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Use a coupon', exact: true }).click();
}
