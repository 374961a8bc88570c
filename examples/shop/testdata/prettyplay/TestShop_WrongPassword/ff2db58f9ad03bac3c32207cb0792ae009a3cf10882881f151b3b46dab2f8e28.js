// prettyplay step v2
// key: "TestShop/WrongPassword"
// type: "action"
// text: "type \"guess\" into Password and press Enter"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "e99567beb219"
// step.target: "fill textbox 'Password' field=password id=password in=form at=2/2"
// step.target: "press textbox 'Password' field=password id=password in=form at=2/2"
// step.answer: "POST /login"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Password', { exact: true }), 'guess');
  await page.getByLabel('Password', { exact: true }).press('Enter');
}
