// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "select \"Japan\" from Country"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "02771e8a6087"
// step.target: "selectOption combobox 'Country' field=country id=country in='fieldset Delivery' at=3/3"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Country', { exact: true })
    .selectOption({ label: 'Japan' });
  // Its effect:
  await expect(
    page.getByLabel('Country', { exact: true }).locator('option:checked'),
  ).toHaveText('Japan');
}
