// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Strainer\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "d807fd378c53"
// step.target: "click button 'Add to cart' row=Strainer in=main at=1/1"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Strainer', { exact: true }) })
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
