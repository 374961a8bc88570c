// prettyplay step v2
// key: "refuse-an-author"
// type: "action"
// text: "open /admin/snippets/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "de053fa81207"
// step.answer: "GET /admin/snippets/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/snippets/');
}
