// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ params.email }} into Email"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Email', { exact: true }).fill(params.email);
}
