// prettyplay step v2
// key: "rename the shop"
// type: "action"
// text: "click Rename"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "4a1cda64b266"
// step.target: "click button 'Rename' id=rename in=main at=1/5"
// step.answer: "POST /office/name"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Rename', exact: true }).click();
}
