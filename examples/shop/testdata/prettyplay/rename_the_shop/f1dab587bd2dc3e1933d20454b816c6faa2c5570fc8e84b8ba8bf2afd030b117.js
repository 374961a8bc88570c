// prettyplay step v2
// key: "rename the shop"
// type: "action"
// text: "type \"Leaf\" into Shop name"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "0ad94597e423"
// step.target: "fill textbox 'Shop name' id=shop-name in=main at=1/5"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Shop name', { exact: true }), 'Leaf');
}
