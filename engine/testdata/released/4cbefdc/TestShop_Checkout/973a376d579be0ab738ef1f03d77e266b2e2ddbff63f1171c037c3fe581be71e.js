// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"within 30 days\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "6e08cfbbc916"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('within 30 days').filter({ visible: true });
  await expect(subject).toContainText([/\bwithin\s+30\s+days\b/i], {
    useInnerText: true,
  });
}
