// prettyplay step v1
// key: "TestShop/Cart"
// type: "assertion"
// text: "there is no row with \"Teapot\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "3b8fbe219e80"
// step.timing: "throughout"
// step.target: "expect main id=content in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const subject = page
    .getByRole('row')
    .filter({ hasNot: page.getByRole('columnheader') })
    .filter({ has: page.getByText('Teapot') });
  await expect(subject).toHaveCount(0);
}
