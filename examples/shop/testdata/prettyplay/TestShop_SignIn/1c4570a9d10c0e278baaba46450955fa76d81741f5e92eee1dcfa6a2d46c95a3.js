// prettyplay step v2
// key: "TestShop/SignIn"
// type: "action"
// text: "click Sign in"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "e8d3a0d29a12"
// step.target: "click button 'Sign in' id=sign-in to=/login in=form at=1/1"
// step.answer: "POST /login; GET /account"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
}
