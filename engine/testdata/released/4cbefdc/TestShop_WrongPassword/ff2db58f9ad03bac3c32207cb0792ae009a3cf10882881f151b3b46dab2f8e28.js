// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "action"
// text: "type \"guess\" into Password and press Enter"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "2f5b0df2bcba"
// step.target: "fill textbox 'Password' field=password id=password in=form at=2/2"
// step.target: "press textbox 'Password' field=password id=password in=form at=2/2"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Password', { exact: true }).fill('guess');
  // Its effect:
  await expect(
    page.getByLabel('Password', { exact: true }),
  ).toHaveValue('guess');
  await page.getByLabel('Password', { exact: true }).press('Enter');
}
