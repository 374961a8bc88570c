// prettyplay step v2
// key: "sign-in"
// type: "action"
// text: "log in as \"ada\" with password {{ secrets.password }}"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "be8ec1b65788"
// step.target: "fill textbox 'Username or Email Address *' field=user_name id=user_name in='main Sign In' at=1/3"
// step.target: "fill textbox 'Password' field=password id=password in='main Sign In' at=2/3"
// step.target: "click button 'Sign In' to=/user/login in='main Sign In' at=2/2 twin"
// step.answer: "POST /user/login; GET /; GET /repo/search; 0 to 2 messages from a worker; new words #34c5"

async function step({ page, expect, ui, secrets }) {
  await ui.type(
    page.getByRole('textbox', {
      name: 'Username or Email Address *',
      exact: true,
    }),
    'ada',
  );
  await ui.type(page.getByLabel('Password', { exact: true }), secrets.password);
  await page.getByRole('button', { name: 'Sign In', exact: true }).click();
}
