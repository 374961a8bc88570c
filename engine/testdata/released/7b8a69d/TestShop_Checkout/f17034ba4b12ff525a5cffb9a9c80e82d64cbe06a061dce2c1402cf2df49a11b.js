// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "click Authorise"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .frameLocator('iframe[title="Payment"]')
    .getByRole('button', { name: 'Authorise', exact: true })
    .click();
}
