// prettyplay step v2
// key: "TestShop/Cart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Assam\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "37b39d3e60d8"
// step.target: "click button 'Add to cart' row=Assam in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, ui }) {
  await ui.row('Assam')
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
