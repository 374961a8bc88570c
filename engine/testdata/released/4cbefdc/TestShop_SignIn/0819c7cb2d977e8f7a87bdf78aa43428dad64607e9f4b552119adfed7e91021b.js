// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "type \"ada\" into Username"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "2c2136aaa3c3"
// step.target: "fill textbox 'Username' field=username id=username in=form at=1/2"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Username', { exact: true }).fill('ada');
  // Its effect:
  await expect(page.getByLabel('Username', { exact: true })).toHaveValue('ada');
}
