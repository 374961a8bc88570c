// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Green sencha\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "1d2dec1d1b68"
// step.target: "click button 'Add to cart' row='Green sencha' in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, ui }) {
  await ui.row('Green sencha')
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
