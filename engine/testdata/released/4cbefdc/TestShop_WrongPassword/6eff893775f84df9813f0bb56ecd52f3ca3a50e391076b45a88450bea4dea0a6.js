// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "assertion"
// text: "the URL contains \"/login\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "f788fed63b44"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  await expect(page).toHaveURL(/\/login/);
}
