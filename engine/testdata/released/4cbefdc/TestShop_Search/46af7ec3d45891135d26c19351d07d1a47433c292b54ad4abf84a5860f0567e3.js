// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "there are 2 rows"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "147e24d04ffd"
// step.timing: "settled"
// step.target: "expect row in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByRole('row')
    .filter({ hasNot: page.getByRole('columnheader') });
  await expect(subject).toHaveCount(2);
}
