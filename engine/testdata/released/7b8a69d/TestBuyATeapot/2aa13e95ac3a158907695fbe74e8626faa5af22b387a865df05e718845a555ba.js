// prettyplay step v1
// key: "TestBuyATeapot"
// type: "action"
// text: "click Checkout"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: 'Checkout', exact: true }).click();
}
