// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "reload"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.reload();
}
