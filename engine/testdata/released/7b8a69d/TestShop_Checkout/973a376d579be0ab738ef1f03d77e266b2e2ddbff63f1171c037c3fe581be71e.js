// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"within 30 days\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('within 30 days').filter({ visible: true });
  await expect(subject).toContainText([/\bwithin\s+30\s+days\b/i], {
    useInnerText: true,
  });
}
