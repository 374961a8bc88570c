// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "click Terms of sale and switch to the popup"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "3509d4a24d6c"
// step.target: "click link 'Terms of sale' to=/terms in=form at=1/2"
// step.answer: "GET /terms"

async function step({ page, expect, ui }) {
  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Terms of sale', exact: true }).click();
  const popup = await opened;
  await popup.waitForLoadState();
  await popup.bringToFront();
}
