// prettyplay step v2
// key: "redirects"
// type: "action"
// text: "open /admin/redirects/"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "dae03b96eab5"
// step.answer: "GET /admin/redirects/; GET /admin/sprite/"

async function step({ page, expect, ui }) {
  await page.goto('/admin/redirects/');
}
