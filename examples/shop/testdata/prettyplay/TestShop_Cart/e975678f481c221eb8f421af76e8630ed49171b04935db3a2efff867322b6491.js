// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Assam\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "dd65b74366a5"
// step.target: "click button 'Add to cart' row=Assam in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Assam', { exact: true }) })
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
