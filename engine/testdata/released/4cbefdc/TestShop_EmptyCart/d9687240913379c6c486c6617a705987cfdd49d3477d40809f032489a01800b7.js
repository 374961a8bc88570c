// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "assertion"
// text: "Items is 1"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "a2c840d48ff4"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Items', { exact: true })
    .locator('xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]')
    .filter({ visible: true });
  await expect(subject).toHaveText('1', {
    ignoreCase: true,
    useInnerText: true,
  });
}
