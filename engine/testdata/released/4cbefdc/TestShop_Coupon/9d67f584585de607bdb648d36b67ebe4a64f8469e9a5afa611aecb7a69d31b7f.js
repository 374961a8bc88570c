// prettyplay step v1
// key: "TestShop/Coupon"
// type: "assertion"
// text: "Discount is \"$2.40\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "941d9284b147"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Discount', { exact: true })
    .locator('xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]')
    .filter({ visible: true });
  await expect(subject).toHaveText('$2.40', {
    ignoreCase: true,
    useInnerText: true,
  });
}
