// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click the Cart link"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: /^Cart\b/i }).click();
}
