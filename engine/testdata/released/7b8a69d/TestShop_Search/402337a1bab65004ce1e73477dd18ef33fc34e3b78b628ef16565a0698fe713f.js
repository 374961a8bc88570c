// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "search for \"green\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('searchbox').fill('green');
  await page.getByRole('searchbox').press('Enter');
}
