// prettyplay step v2
// key: "edit-a-user"
// type: "action"
// text: "type \"clara@example.test\" into Email"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "1d1af0faee81"
// step.target: "fill textbox 'Email*' field=email id=id_email in='tabpanel Account ()' at=2/7"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(
    page.getByLabel('Email*', { exact: true }),
    'clara@example.test',
  );
}
