// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "check In stock only"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('In stock only', { exact: true }).check();
}
