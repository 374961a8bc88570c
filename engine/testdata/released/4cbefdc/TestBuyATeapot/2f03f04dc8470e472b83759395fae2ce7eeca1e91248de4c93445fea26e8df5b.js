// prettyplay step v1
// key: "TestBuyATeapot"
// type: "action"
// text: "open /"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "1d4cd3421e20"

async function step({ page, expect, params, secrets }) {
  await page.goto('/');
}
