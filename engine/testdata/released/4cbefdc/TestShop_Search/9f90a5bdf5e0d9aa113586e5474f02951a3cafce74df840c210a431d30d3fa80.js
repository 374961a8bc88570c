// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "the first row shows \"Strainer\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "eaac2eadae1b"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByRole('row')
    .filter({ hasNot: page.getByRole('columnheader') })
    .first();
  await expect(subject).toContainText(/\bStrainer\b/i, { useInnerText: true });
}
