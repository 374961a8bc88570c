// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Strainer\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "f0595154ed85"
// step.target: "click button 'Add to cart' row=Strainer in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, ui }) {
  await ui.row('Strainer')
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
