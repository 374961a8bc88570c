// prettyplay step v2
// key: "search"
// type: "action"
// text: "open /admin/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "4fc26b0e9110"
// step.answer: "GET /admin/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/');
}
