// prettyplay step v1
// key: "TestAGuestIsNotAda"
// type: "action"
// text: "open /account"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "00fcb15e5d89"
// step.answer: "GET /login"

async function step({ page, expect, params, secrets }) {
  await page.goto('/account');
}
