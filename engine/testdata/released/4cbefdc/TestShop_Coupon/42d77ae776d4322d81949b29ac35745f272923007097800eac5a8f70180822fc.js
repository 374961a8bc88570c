// prettyplay step v1
// key: "TestShop/Coupon"
// type: "action"
// text: "in the Coupon dialog, type \"TEA10\" into Code"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "e757a55fcdfa"
// step.target: "fill textbox 'Code' field=code id=code in='dialog Coupon' at=1/1"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('dialog', { name: 'Coupon', exact: true })
    .getByLabel('Code', { exact: true })
    .fill('TEA10');
  // Its effect:
  await expect(
    page.getByRole('dialog', { name: 'Coupon', exact: true }).getByLabel('Code', { exact: true }),
  ).toHaveValue('TEA10');
}
