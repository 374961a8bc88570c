// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "check I accept the terms"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "4d2ae8cfd7d2"
// step.target: "check checkbox 'I accept the terms' in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('I accept the terms', { exact: true }).check();
  // Its effect:
  await expect(
    page.getByLabel('I accept the terms', { exact: true }),
  ).toBeChecked();
}
