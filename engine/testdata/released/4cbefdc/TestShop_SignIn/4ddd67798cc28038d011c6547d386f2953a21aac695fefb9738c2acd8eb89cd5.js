// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "open /login"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "0ebc3cf5fa57"

async function step({ page, expect, params, secrets }) {
  await page.goto('/login');
}
