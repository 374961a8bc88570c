// prettyplay step v2
// key: "file-an-issue"
// type: "action"
// text: "type \"Search is slow\" into Title"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "8ffeb650c4d3"
// step.target: "fill textbox 'Title' field=title id=issue_title in='main New Issue' at=1/4"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(
    page.getByPlaceholder('Title', { exact: true }),
    'Search is slow',
    { keys: true, leave: true },
  );
}
