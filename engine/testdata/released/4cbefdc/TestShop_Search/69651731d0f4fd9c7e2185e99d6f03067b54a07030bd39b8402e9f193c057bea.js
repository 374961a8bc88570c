// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "check In stock only"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "1f62d24d4a76"
// step.target: "check checkbox 'In stock only' field=stock in=search at=3/3"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('In stock only', { exact: true }).check();
  // Its effect:
  await expect(page.getByLabel('In stock only', { exact: true })).toBeChecked();
}
