// prettyplay step v2
// key: "edit-an-image"
// type: "action"
// text: "type \"A round loaf\" into Description"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2bc97d79519b"
// step.target: "fill textbox 'Description' field=description id=id_description in='form Focal point (optional)' at=3/5"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(
    page.getByLabel('Description', { exact: true }),
    'A round loaf',
    { leave: true },
  );
}
