// prettyplay step v2
// key: "edit-an-image"
// type: "action"
// text: "click the Loaf link"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2b236da0dd44"
// step.target: "click link 'Loaf' to=/admin/images/*/?next=/admin/images/ in=main at=2/3"
// step.answer: "GET /admin/images/*/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Loaf', exact: true }).click();
}
