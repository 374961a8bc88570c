// prettyplay step v2
// key: "profile"
// type: "action"
// text: "type \"London\" into Location"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "9d5bea4b158e"
// step.target: "fill textbox 'Location' field=location id=location in='main Profile' at=5/8"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Location', { exact: true }), 'London', {
    keys: true,
    leave: true,
  });
}
