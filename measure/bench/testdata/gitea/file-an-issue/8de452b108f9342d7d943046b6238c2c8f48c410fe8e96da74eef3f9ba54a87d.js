// prettyplay step v2
// key: "file-an-issue"
// type: "action"
// text: "type \"It takes ten seconds.\" into the comment box"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "5450f4096aae"
// step.target: "fill textbox 'Leave a comment' field=content in='main New Issue' at=2/4"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(
    page.getByLabel('Leave a comment', { exact: true }),
    'It takes ten seconds.',
    { keys: true, leave: true },
  );
}
