// prettyplay step v2
// key: "TestShop/Coupon"
// type: "assertion"
// text: "the dialog is closed"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "b752979f27ec"
// step.timing: "settled"
// step.target: "expect main id=content in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(ui.any('dialog')).not.toBeShown();
}
