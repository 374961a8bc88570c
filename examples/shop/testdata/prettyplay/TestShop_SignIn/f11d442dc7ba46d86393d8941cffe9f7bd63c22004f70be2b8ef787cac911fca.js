// prettyplay step v2
// key: "TestShop/SignIn"
// type: "action"
// text: "click Save"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "6c4d7eaa281b"
// step.target: "click button 'Save' id=save to=/account in=form at=1/1"
// step.answer: "POST /account; GET /account"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
