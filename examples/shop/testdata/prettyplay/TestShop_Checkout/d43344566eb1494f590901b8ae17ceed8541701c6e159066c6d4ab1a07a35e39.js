// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ params.email }} into Email"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "2b3c66e4c86d"
// step.target: "fill textbox 'Email' field=email id=email in='fieldset Delivery' at=2/3"
// step.answer: "nothing"

async function step({ page, expect, ui, params }) {
  await ui.type(page.getByLabel('Email', { exact: true }), params.email);
}
