// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "click Save"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
