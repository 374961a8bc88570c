// prettyplay step v2
// key: "milestone"
// type: "action"
// text: "click Update Milestone"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "e0cb334262f1"
// step.target: "click button 'Update Milestone' to=/ada/website/milestones/*/edit in='main Edit Milestone' at=19/19"
// step.answer: "POST /ada/website/milestones/*/edit; GET /ada/website/milestones; 1 to 2 replies from a worker; new words #4cef; not waiting for ticker #ea8b08"

async function step({ page, expect, ui }) {
  await page
    .getByRole('button', { name: 'Update Milestone', exact: true })
    .click();
}
