// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "close the popup"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "3d66b5ed256e"

async function step({ page, expect, params, secrets }) {
  await page.close();
}
