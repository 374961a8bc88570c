// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "type {{ secrets.password }} into Password"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Password', { exact: true }).fill(secrets.password);
}
