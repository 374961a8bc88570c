// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "action"
// text: "type \"ada\" into Username"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Username', { exact: true }).fill('ada');
}
