// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "read Order number into {% var order %}"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "4dd26c8d89d7"

async function step({ page, expect, params, secrets }) {
  const source = page
    .getByText('Order number', { exact: true })
    .locator('xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]')
    .filter({ visible: true });
  await expect(source).toHaveText(/\S/, { useInnerText: true });
  return { order: (await source.innerText()).trim() };
}
