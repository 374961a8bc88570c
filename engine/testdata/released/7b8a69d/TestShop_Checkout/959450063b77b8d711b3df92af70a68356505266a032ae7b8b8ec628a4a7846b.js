// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type \"Ada Lovelace\" into Full name"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Full name', { exact: true }).fill('Ada Lovelace');
}
