// prettyplay step v1
// key: "TestShop/Coupon"
// type: "assertion"
// text: "the dialog is closed"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "f03740ecdac9"
// step.timing: "settled"
// step.target: "expect main id=content in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
