// prettyplay step v2
// key: "refuse-an-author"
// type: "action"
// text: "click the Save button"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "6c4d7eaa281b"
// step.target: "click button 'Save' to=/admin/snippets/home/author/add/ in='nav Actions (footer)' at=1/1"
// step.answer: "POST /admin/snippets/home/author/add/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
