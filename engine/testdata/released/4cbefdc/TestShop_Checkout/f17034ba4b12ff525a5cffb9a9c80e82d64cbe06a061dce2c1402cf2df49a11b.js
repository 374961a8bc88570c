// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "click Authorise"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "042756b7cfca"
// step.target: "click button 'Authorise' to=/payment in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page
    .locator('iframe[title="Payment"]')
    .contentFrame()
    .getByRole('button', { name: 'Authorise', exact: true })
    .click();
}
