// prettyplay step v2
// key: "TestShop/SignIn"
// type: "action"
// text: "open /login"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "115ff264ca43"
// step.answer: "GET /login"

async function step({ page, expect, ui }) {
  await page.goto('/login');
}
