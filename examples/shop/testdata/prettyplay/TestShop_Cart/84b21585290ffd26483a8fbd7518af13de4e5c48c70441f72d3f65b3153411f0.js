// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "set Quantity to 3 in the row with \"Assam\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "61b67320ced6"
// step.target: "fill spinbutton 'Quantity' field=quantity row=Assam in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Assam', { exact: true }) })
    .getByLabel('Quantity', { exact: true })
    .fill('3');
}
