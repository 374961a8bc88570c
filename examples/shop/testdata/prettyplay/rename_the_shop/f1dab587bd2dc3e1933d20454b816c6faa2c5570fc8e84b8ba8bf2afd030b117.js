// prettyplay step v1
// key: "rename the shop"
// type: "action"
// text: "type \"Leaf\" into Shop name"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "eb79732ea28f"
// step.target: "fill textbox 'Shop name' id=shop-name in=main at=1/5"
// step.answer: "nothing"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Shop name', { exact: true }).fill('Leaf');
  // Its effect:
  await expect(
    page.getByLabel('Shop name', { exact: true }),
  ).toHaveValue('Leaf');
}
