// prettyplay step v1
// key: "TestShop/Cart"
// type: "assertion"
// text: "the Cart link shows 2"
// created: "2026-12-25"
// by: "builtin"
// step.digest: "1879c90ed2f2"
// step.timing: "settled"
// step.target: "expect link by=cart by=link in='nav Main' at=2/6"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('link', { name: /^Cart\b/i });
  await expect(subject).toContainText(/(?<!\d[.,]?|\B-)2(?![.,]?\d)/i, {
    useInnerText: true,
  });
}
