// prettyplay step v2
// key: "edit-a-user"
// type: "action"
// text: "open /admin/users/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "35d2b47fb07d"
// step.answer: "GET /admin/users/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/users/');
}
