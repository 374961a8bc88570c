// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "search for \"green\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "70331624cc67"
// step.target: "fill searchbox 'Search products' field=q in=search at=1/3"
// step.target: "press searchbox 'Search products' field=q in=search at=1/3"
// step.answer: "GET /"

async function step({ page, expect, ui }) {
  await ui.type(page.getByRole('searchbox'), 'green');
  await page.getByRole('searchbox').press('Enter');
}
