// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "select \"Japan\" from Country"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Country', { exact: true })
    .selectOption({ label: 'Japan' });
}
