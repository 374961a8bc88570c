// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "open /"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.goto('/');
}
