// prettyplay step v1
// key: "TestBuyATeapot"
// type: "assertion"
// text: "Total is \"$24.00\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "8aa2a815b42f"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Total', { exact: true })
    .locator('xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]')
    .filter({ visible: true });
  await expect(subject).toHaveText('$24.00', {
    ignoreCase: true,
    useInnerText: true,
  });
}
