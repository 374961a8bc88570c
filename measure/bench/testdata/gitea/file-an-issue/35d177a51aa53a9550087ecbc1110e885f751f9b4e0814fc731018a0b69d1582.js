// prettyplay step v2
// key: "file-an-issue"
// type: "action"
// text: "click Create Issue"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "4f4c73463fff"
// step.target: "click button 'Create Issue' to=/ada/notes/issues/new in='main New Issue' at=19/19"
// step.answer: "POST /ada/notes/issues/new; POST /*/fetch-redirect; GET /ada/notes/issues/*; GET /ada/notes/issues/*/content-history/overview; 1 to 2 replies from a worker; busy sign .is-loading; new words #42f6; not waiting for ticker #ea8b08"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Create Issue', exact: true }).click();
}
