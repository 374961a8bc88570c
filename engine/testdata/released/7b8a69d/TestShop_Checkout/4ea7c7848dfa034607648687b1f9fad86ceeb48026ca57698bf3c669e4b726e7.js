// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"Card accepted\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .frameLocator('iframe[title="Payment"]')
    .getByText('Card accepted')
    .filter({ visible: true });
  await expect(subject).toContainText([/\bCard\s+accepted\b/i], {
    useInnerText: true,
  });
}
