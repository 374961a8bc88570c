// prettyplay step v2
// key: "read-an-issue"
// type: "action"
// text: "open /ada/website/issues"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "e2606171de64"
// step.answer: "GET /ada/website/issues; 0 to 2 messages from a worker; not waiting for ticker #ea8b08"

async function step({ page, expect, ui }) {
  await page.goto('/ada/website/issues');
}
