// prettyplay step v2
// key: "refuse-an-author"
// type: "action"
// text: "click \"Add author\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "42a83d9b6c8d"
// step.target: "click link 'Add author' to=/admin/snippets/home/author/add/ in='nav Actions' at=1/1"
// step.answer: "GET /admin/snippets/home/author/add/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Add author', exact: true }).click();
}
