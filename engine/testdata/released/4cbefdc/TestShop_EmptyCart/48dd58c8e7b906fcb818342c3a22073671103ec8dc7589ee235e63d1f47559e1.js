// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "reload"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "5a207f21bb44"

async function step({ page, expect, params, secrets }) {
  await page.reload();
}
