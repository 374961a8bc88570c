// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Strainer\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Strainer', { exact: true }) })
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
