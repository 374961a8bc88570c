// prettyplay step v2
// key: "TestShop/Cart"
// type: "action"
// text: "click Remove in the row with \"Teapot\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "39c3e17c188a"
// step.target: "click button 'Remove' field=product=Teapot to=/cart/remove row=Teapot in=form at=1/1"
// step.answer: "POST /cart/remove; GET /cart"

async function step({ page, expect, ui }) {
  await ui.row('Teapot')
    .getByRole('button', { name: 'Remove', exact: true })
    .click();
}
