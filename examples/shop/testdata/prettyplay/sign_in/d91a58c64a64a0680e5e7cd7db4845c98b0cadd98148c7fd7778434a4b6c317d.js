// prettyplay step v2
// key: "sign in"
// type: "action"
// text: "type \"ada\" into Username"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "4b2b8c44642e"
// step.target: "fill textbox 'Username' field=username id=username in=form at=1/2"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Username', { exact: true }), 'ada');
}
