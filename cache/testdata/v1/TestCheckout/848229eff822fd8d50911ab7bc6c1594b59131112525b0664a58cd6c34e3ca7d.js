// prettyplay step v1
// key: "TestCheckout"
// type: "action"
// text: "click Pay"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Pay' }).click();
}
