// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "click Place order"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "3406f52b4fed"
// step.target: "click button 'Place order' id=order to=/checkout in=form at=2/2"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Place order', exact: true }).click();
}
