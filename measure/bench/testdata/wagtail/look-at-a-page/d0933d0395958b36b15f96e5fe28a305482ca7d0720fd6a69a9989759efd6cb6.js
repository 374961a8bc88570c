// prettyplay step v2
// key: "look-at-a-page"
// type: "action"
// text: "click the Promote tab"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "b059b7e2530f"
// step.target: "click tab 'Promote' id=tab-label-promote to=#tab-promote in=form at=2/2"
// step.answer: "new words #7e75"

async function step({ page, expect, ui }) {
  await page.getByRole('tab', { name: 'Promote', exact: true }).click();
}
