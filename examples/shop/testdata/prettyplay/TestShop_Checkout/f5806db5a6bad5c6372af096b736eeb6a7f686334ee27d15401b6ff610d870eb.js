// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "check I accept the terms"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "927f64ef419c"
// step.target: "check checkbox 'I accept the terms' in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.tick(page.getByLabel('I accept the terms', { exact: true }));
}
