// prettyplay step v2
// key: "file-an-issue"
// type: "action"
// text: "open /ada/notes/issues/new"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "1459d8604462"
// step.answer: "GET /ada/notes/issues/new; 0 to 2 messages from a worker"

async function step({ page, expect, ui }) {
  await page.goto('/ada/notes/issues/new');
}
