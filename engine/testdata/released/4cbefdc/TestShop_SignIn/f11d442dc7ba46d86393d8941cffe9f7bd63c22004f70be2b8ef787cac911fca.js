// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "click Save"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "5db083db132c"
// step.target: "click button 'Save' id=save to=/account in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
