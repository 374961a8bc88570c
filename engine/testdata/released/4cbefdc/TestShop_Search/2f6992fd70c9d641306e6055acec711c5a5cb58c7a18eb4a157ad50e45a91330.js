// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "the page does not show \"Assam\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "426f1d092e57"
// step.timing: "settled"
// step.target: "expect main id=content in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const subject = page.getByText('Assam').filter({ visible: true });
  await expect(subject).toHaveCount(0);
}
