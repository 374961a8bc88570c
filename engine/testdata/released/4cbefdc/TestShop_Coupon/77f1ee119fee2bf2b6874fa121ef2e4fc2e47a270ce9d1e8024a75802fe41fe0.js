// prettyplay step v1
// key: "TestShop/Coupon"
// type: "assertion"
// text: "the Cart link shows 1"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "c4039928a737"
// step.timing: "settled"
// step.target: "expect link in='nav Main'"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('link', { name: /^Cart\b/i });
  await expect(subject).toContainText(/(?<!\d[.,]?|\B-)1(?![.,]?\d)/i, {
    useInnerText: true,
  });
}
