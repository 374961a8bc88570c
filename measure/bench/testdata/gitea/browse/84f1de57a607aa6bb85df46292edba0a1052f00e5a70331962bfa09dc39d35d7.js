// prettyplay step v2
// key: "browse"
// type: "action"
// text: "click the Code button"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "6fab9b03bc74"
// step.target: "click button 'Code' in='main ada/website: The public site' at=10/20 twin"
// step.answer: "new words #e0d8"
// step.heal: "exact names only, since the page has similar ones"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Code', exact: true }).click();
}
