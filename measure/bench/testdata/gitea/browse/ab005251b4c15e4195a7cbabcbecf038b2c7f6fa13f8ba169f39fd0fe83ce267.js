// prettyplay step v2
// key: "browse"
// type: "action"
// text: "click the \"website\" link"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "a80bf8c3df99"
// step.target: "click link 'website' to=/ada/website in='main ada' at=7/12"
// step.answer: "GET /ada/website; 1 to 2 replies from a worker; new words #126b"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'website', exact: true }).click();
}
