// prettyplay step v1
// key: "TestShop/Coupon"
// type: "assertion"
// text: "Discount is \"$2.40\""
// created: "2026-12-25"
// by: "builtin"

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
