// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "assertion"
// text: "the URL contains \"/login\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await expect(page).toHaveURL(/\/login/);
}
