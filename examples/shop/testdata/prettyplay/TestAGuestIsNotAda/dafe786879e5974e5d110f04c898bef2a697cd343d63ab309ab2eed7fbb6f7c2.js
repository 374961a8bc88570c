// prettyplay step v2
// key: "TestAGuestIsNotAda"
// type: "action"
// text: "open /account"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "788dbc70a1e4"
// step.answer: "GET /login"

async function step({ page, expect, ui }) {
  await page.goto('/account');
}
