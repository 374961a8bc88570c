// prettyplay step v2
// key: "look-at-a-page"
// type: "action"
// text: "open /admin/pages/3/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "ab5970111476"
// step.answer: "GET /admin/pages/*/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/pages/3/');
}
