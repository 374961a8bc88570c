// prettyplay step v1
// key: "TestShop/Cart"
// type: "assertion"
// text: "Total is \"$43.50\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "fdd9d1f3e060"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Total', { exact: true })
    .locator('xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]')
    .filter({ visible: true });
  await expect(subject).toHaveText('$43.50', {
    ignoreCase: true,
    useInnerText: true,
  });
}
