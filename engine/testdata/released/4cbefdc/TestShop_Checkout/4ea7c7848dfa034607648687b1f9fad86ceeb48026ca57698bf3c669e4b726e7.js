// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows \"Card accepted\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "68e41d76e19e"
// step.timing: "settled"
// step.target: "expect status in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .locator('iframe[title="Payment"]')
    .contentFrame()
    .getByText('Card accepted')
    .filter({ visible: true });
  await expect(subject).toContainText([/\bCard\s+accepted\b/i], {
    useInnerText: true,
  });
}
