// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "click Place order"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "f0f227021fbf"
// step.target: "click button 'Place order' id=order to=/checkout in=form at=2/2"
// step.answer: "POST /checkout; GET /orders/*"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Place order', exact: true }).click();
}
