// prettyplay step v2
// key: "sign-in"
// type: "action"
// text: "log in as \"admin\" with password {{ secrets.password }}"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "9353a82b7ef7"
// step.target: "fill textbox 'Username*' field=username id=id_username in=form at=1/3"
// step.target: "fill textbox 'Password*' field=password id=id_password in=form at=2/3"
// step.target: "click button 'Sign in' to=/admin/login/ in=footer at=1/1"
// step.answer: "POST /admin/login/; GET /admin/; GET /admin/sprite/"

async function step({ page, expect, ui, secrets }) {
  await ui.type(page.getByLabel('Username*', { exact: true }), 'admin');
  await ui.type(
    page.getByLabel('Password*', { exact: true }),
    secrets.password,
  );
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
}
