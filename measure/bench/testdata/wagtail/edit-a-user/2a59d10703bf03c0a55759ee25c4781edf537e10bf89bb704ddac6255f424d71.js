// prettyplay step v2
// key: "edit-a-user"
// type: "action"
// text: "click Clara Voss"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "9986fe4fe003"
// step.target: "click link 'Clara Voss' to=/admin/users/edit/*/ in=main at=1/2"
// step.answer: "GET /admin/users/edit/*/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Clara Voss', exact: true }).click();
}
