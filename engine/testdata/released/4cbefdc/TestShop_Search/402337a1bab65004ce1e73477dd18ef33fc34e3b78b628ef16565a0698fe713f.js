// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "search for \"green\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "565e4afd97a6"
// step.target: "fill searchbox 'Search products' field=q in=search at=1/3"
// step.target: "press searchbox 'Search products' field=q in=search at=1/3"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('searchbox').fill('green');
  // Its effect:
  await expect(page.getByRole('searchbox')).toHaveValue('green');
  await page.getByRole('searchbox').press('Enter');
}
