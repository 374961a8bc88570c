// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "there are 2 rows"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByRole('row')
    .filter({ hasNot: page.getByRole('columnheader') });
  await expect(subject).toHaveCount(2);
}
