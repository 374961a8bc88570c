// prettyplay step v2
// key: "choose"
// type: "action"
// text: "type \"Ada\" into Customer"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "dd0308f57d43"
// step.target: "fill textbox 'Customer' field=ng-* in=tabpanel at=1/4"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Customer', { exact: true }), 'Ada', {
    keys: true,
    leave: true,
  });
}
