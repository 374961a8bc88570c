// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "clear the search box"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "afac1b0223f0"
// step.target: "clear searchbox 'Search products' field=q in=search at=1/3"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(page.getByRole('searchbox'), '');
}
