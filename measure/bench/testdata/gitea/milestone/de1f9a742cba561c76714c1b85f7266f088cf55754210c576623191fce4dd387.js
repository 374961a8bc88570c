// prettyplay step v2
// key: "milestone"
// type: "action"
// text: "set Due Date to 15 March 2031"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "1f7c41203ad5"
// step.target: "fill textbox 'Due Date (optional) Clear' field=deadline in='main Edit Milestone' at=2/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.setDate(
    page.getByLabel('Due Date (optional) Clear', { exact: true }),
    '15 March 2031',
  );
}
