// prettyplay step v2
// key: "sign-in"
// type: "action"
// text: "open /user/login"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "ca9e622ec348"
// step.answer: "GET /user/login"

async function step({ page, expect, ui }) {
  await page.goto('/user/login');
}
