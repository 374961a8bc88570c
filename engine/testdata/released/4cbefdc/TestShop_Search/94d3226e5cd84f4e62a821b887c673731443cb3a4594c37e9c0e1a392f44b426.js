// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "there is no row with \"Sold out\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "56549a30fc57"
// step.timing: "settled"
// step.target: "expect main id=content in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const subject = page
    .getByRole('row')
    .filter({ hasNot: page.getByRole('columnheader') })
    .filter({ has: page.getByText('Sold out') });
  await expect(subject).toHaveCount(0);
}
