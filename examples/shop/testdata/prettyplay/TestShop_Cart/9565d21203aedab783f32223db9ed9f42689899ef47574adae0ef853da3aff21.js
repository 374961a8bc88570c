// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click the Cart link"
// created: "2026-12-25"
// by: "builtin"
// step.digest: "e553df185e92"
// step.target: "click link 'Cart (*)' to=/cart in='nav Main' at=2/4"
// step.answer: "GET /cart"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('link', { name: /^Cart\b/i }).click();
}
