// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "select \"Teaware\" from Category"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "33b5460dccf4"
// step.target: "selectOption combobox 'Category' field=category id=category in=search at=2/3"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Category', { exact: true })
    .selectOption({ label: 'Teaware' });
  // Its effect:
  await expect(
    page.getByLabel('Category', { exact: true }).locator('option:checked'),
  ).toHaveText('Teaware');
}
