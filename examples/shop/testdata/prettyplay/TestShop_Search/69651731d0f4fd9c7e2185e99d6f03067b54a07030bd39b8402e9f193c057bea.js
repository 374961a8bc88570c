// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "check In stock only"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "39a5934e929c"
// step.target: "check checkbox 'In stock only' field=stock in=search at=3/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.tick(page.getByLabel('In stock only', { exact: true }));
}
