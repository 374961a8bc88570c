// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "check I accept the terms"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('I accept the terms', { exact: true }).check();
}
