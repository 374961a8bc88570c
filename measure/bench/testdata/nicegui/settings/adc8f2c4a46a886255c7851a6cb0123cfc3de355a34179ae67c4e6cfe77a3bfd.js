// prettyplay step v2
// key: "settings"
// type: "action"
// text: "type \"Harbour\" into Shop name"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2f12458a22b2"
// step.target: "fill textbox 'Shop name' field=ng-* in=tabpanel at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Shop name', { exact: true }), 'Harbour', {
    keys: true,
    leave: true,
  });
}
