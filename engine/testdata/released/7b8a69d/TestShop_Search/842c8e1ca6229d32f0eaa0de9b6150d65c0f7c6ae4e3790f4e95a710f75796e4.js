// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "clear the search box"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('searchbox').clear();
}
