// prettyplay step v1
// key: "rename the shop"
// type: "action"
// text: "click Rename"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "48bae76379ac"
// step.target: "click button 'Rename' id=rename in=main at=1/5"
// step.answer: "POST /office/name"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Rename', exact: true }).click();
}
