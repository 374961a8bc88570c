// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Teapot\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "aa06a93a9d49"
// step.target: "click button 'Add to cart' row=Teapot in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Teapot', { exact: true }) })
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
