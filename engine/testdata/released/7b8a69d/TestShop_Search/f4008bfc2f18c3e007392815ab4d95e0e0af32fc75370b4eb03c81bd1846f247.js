// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "select \"Teaware\" from Category"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Category', { exact: true })
    .selectOption({ label: 'Teaware' });
}
