// prettyplay step v2
// key: "milestone"
// type: "action"
// text: "open /ada/website/milestones/1/edit"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "8f1ea499df28"
// step.answer: "GET /ada/website/milestones/*/edit; 0 to 2 messages from a worker"

async function step({ page, expect, ui }) {
  await page.goto('/ada/website/milestones/1/edit');
}
