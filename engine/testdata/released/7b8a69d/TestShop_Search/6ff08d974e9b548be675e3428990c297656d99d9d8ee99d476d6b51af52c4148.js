// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "click the Price button"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Price', exact: true }).click();
}
