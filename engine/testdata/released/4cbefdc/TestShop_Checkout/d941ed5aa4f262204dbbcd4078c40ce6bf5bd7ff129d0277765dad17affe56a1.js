// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the row with {{ params.order }} shows \"$12.00\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "f1681f88a7dc"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByRole('row')
    .filter({ has: page.getByText(params.order, { exact: true }) });
  await expect(subject).toContainText(/(?<!\B[-−])\$12\.00(?![.,]?\d)/i, {
    useInnerText: true,
  });
}
