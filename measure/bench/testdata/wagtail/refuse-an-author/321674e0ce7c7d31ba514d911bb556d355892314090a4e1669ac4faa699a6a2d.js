// prettyplay step v2
// key: "refuse-an-author"
// type: "action"
// text: "click Authors"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2e3d6f6778d1"
// step.target: "click link 'Authors' to=/admin/snippets/home/author/ in=main at=1/1"
// step.answer: "GET /admin/snippets/home/author/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Authors', exact: true }).click();
}
