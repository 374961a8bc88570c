// prettyplay step v2
// key: "TestShop/Cart"
// type: "action"
// text: "click Update in the row with \"Assam\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "181a759c2297"
// step.target: "click button 'Update' to=/cart/update row=Assam in=form at=1/1"
// step.answer: "POST /cart/update; GET /cart"

async function step({ page, expect, ui }) {
  await ui.row('Assam')
    .getByRole('button', { name: 'Update', exact: true })
    .click();
}
