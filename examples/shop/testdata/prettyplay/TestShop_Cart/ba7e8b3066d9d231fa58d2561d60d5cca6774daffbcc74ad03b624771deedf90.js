// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "open /"
// created: "2026-12-25"
// by: "builtin"
// step.digest: "1d4cd3421e20"
// step.answer: "GET /"

async function step({ page, expect, params, secrets }) {
  await page.goto('/');
}
