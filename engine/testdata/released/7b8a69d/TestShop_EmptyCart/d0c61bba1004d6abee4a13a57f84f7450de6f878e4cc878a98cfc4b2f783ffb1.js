// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "assertion"
// text: "the page shows \"Your cart is empty\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Your cart is empty')
    .filter({ visible: true });
  await expect(subject).toContainText([/\bYour\s+cart\s+is\s+empty\b/i], {
    useInnerText: true,
  });
}
