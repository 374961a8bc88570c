// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the heading is \"Thank you for your order\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('heading', { level: 1 });
  await expect(subject).toHaveText('Thank you for your order', {
    ignoreCase: true,
    useInnerText: true,
  });
}
