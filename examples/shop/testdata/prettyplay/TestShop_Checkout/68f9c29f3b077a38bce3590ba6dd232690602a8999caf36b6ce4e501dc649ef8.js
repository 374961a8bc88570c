// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "select \"Japan\" from Country"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a84064d641c7"
// step.target: "selectOption combobox 'Country' field=country id=country in='fieldset Delivery' at=3/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.choose(page.getByLabel('Country', { exact: true }), 'Japan');
}
