// prettyplay step v1
// key: "TestShop/Search"
// type: "action"
// text: "click the Price button"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "1642573308dc"
// step.target: "click button 'Price' field=sort=price to=/ in=main at=2/2"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Price', exact: true }).click();
}
