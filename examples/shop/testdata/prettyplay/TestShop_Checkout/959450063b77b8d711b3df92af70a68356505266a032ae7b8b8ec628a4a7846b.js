// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "type \"Ada Lovelace\" into Full name"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "ad1dc0d08b9e"
// step.target: "fill textbox 'Full name' field=name id=name in='fieldset Delivery' at=1/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Full name', { exact: true }), 'Ada Lovelace');
}
