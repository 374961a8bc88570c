// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ secrets.card }} into Card number"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .frameLocator('iframe[title="Payment"]')
    .getByLabel('Card number', { exact: true })
    .fill(secrets.card);
}
