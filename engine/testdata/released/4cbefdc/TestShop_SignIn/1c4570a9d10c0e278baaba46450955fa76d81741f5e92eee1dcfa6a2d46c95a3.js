// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "click Sign in"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "f73497e04247"
// step.target: "click button 'Sign in' id=sign-in to=/login in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
}
