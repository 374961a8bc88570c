// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the heading is \"Thank you for your order\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "1e0a58eaba2e"
// step.timing: "settled"
// step.target: "expect heading in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('heading', { level: 1 });
  await expect(subject).toHaveText('Thank you for your order', {
    ignoreCase: true,
    useInnerText: true,
  });
}
