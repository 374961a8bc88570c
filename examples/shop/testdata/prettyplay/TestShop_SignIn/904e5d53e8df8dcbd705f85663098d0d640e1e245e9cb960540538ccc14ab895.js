// prettyplay step v2
// key: "TestShop/SignIn"
// type: "action"
// text: "type {{ secrets.password }} into Password"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "7897d68e2c74"
// step.target: "fill textbox 'Password' field=password id=password in=form at=2/2"
// step.answer: "nothing"

async function step({ page, expect, ui, secrets }) {
  await ui.type(page.getByLabel('Password', { exact: true }), secrets.password);
}
