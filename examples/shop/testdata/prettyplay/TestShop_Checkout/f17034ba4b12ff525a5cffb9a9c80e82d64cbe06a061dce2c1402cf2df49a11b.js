// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "click Authorise"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "8883580cdb14"
// step.target: "click button 'Authorise' to=/payment in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await page
    .locator('iframe[title="Payment"]')
    .contentFrame()
    .getByRole('button', { name: 'Authorise', exact: true })
    .click();
}
