// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "action"
// text: "open /login"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.goto('/login');
}
