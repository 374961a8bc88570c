// prettyplay step v2
// key: "edit-an-image"
// type: "action"
// text: "open /admin/images/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "a23af5b77374"
// step.answer: "GET /admin/images/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/images/');
}
