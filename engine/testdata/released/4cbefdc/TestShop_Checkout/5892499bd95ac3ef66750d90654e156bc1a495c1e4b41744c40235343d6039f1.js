// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ secrets.card }} into Card number"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "cd4f1e4d5e59"
// step.target: "fill textbox 'Card number' field=card id=card in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page
    .locator('iframe[title="Payment"]')
    .contentFrame()
    .getByLabel('Card number', { exact: true })
    .fill(secrets.card);
  // Its effect:
  await expect(
    page.locator('iframe[title="Payment"]').contentFrame().getByLabel('Card number', { exact: true }),
  ).toHaveValue(secrets.card);
}
