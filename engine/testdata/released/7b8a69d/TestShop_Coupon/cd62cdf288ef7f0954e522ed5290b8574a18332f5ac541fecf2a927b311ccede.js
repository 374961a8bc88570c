// prettyplay step v1
// key: "TestShop/Coupon"
// type: "assertion"
// text: "the dialog is closed"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
