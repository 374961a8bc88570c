// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type \"Ada Lovelace\" into Full name"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "d96a6e94619e"
// step.target: "fill textbox 'Full name' field=name id=name in='fieldset Delivery' at=1/3"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Full name', { exact: true }).fill('Ada Lovelace');
  // Its effect:
  await expect(
    page.getByLabel('Full name', { exact: true }),
  ).toHaveValue('Ada Lovelace');
}
