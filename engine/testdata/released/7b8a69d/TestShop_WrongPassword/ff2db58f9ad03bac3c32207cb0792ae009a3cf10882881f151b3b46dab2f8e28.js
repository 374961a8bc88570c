// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "action"
// text: "type \"guess\" into Password and press Enter"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Password', { exact: true }).fill('guess');
  await page.getByLabel('Password', { exact: true }).press('Enter');
}
