// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the Place order button is disabled"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "8ba5b9925d64"
// step.timing: "settled"
// step.target: "expect button id=order in=form"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('button', { name: 'Place order', exact: true });
  await expect(subject).toBeDisabled();
}
