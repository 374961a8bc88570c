// prettyplay step v2
// key: "TestBuyATeapot"
// type: "action"
// text: "click \"Add to cart\" in the row with \"Teapot\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "823851372725"
// step.target: "click button 'Add to cart' row=Teapot in=main at=1/1"
// step.answer: "POST /cart/add"

async function step({ page, expect, ui }) {
  await ui.row('Teapot')
    .getByRole('button', { name: 'Add to cart', exact: true })
    .click();
}
