// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the Place order button is disabled"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('button', { name: 'Place order', exact: true });
  await expect(subject).toBeDisabled();
}
