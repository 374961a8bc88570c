// prettyplay step v1
// key: "TestShop/Search"
// type: "assertion"
// text: "the page does not show \"Assam\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const subject = page.getByText('Assam').filter({ visible: true });
  await expect(subject).toHaveCount(0);
}
