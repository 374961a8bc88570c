// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "type {{ secrets.password }} into Password"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "cf91a424f7a9"
// step.target: "fill textbox 'Password' field=password id=password in=form at=2/2"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Password', { exact: true }).fill(secrets.password);
  // Its effect:
  await expect(
    page.getByLabel('Password', { exact: true }),
  ).toHaveValue(secrets.password);
}
