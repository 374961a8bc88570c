// prettyplay step v2
// key: "TestShop/Cart"
// type: "action"
// text: "set Quantity to 3 in the row with \"Assam\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "6448000428ea"
// step.target: "fill spinbutton 'Quantity' field=quantity row=Assam in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(ui.row('Assam').getByLabel('Quantity', { exact: true }), '3');
}
