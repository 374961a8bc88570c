// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "select \"Teaware\" from Category"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "237702da0b6b"
// step.target: "selectOption combobox 'Category' field=category id=category in=search at=2/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.choose(page.getByLabel('Category', { exact: true }), 'Teaware');
}
