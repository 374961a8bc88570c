// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "click Checkout"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "43e14eb8b70c"
// step.target: "click link 'Checkout' to=/checkout in=main at=1/2"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: 'Checkout', exact: true }).click();
}
