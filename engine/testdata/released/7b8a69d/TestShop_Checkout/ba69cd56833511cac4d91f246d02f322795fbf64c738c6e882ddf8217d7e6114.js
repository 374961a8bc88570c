// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "click Terms of sale and switch to the popup"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Terms of sale', exact: true }).click();
  const popup = await opened;
  await popup.waitForLoadState();
  await popup.bringToFront();
}
