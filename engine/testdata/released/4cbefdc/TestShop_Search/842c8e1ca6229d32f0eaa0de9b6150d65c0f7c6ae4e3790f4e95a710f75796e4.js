// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "clear the search box"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "dc26b4509db6"
// step.target: "clear searchbox 'Search products' field=q in=search at=1/3"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('searchbox').clear();
  // Its effect:
  await expect(page.getByRole('searchbox')).toHaveValue('');
}
