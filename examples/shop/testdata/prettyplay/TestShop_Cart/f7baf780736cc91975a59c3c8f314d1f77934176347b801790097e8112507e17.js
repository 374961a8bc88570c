// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click Update in the row with \"Assam\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "2ebf55939026"
// step.target: "click button 'Update' to=/cart/update row=Assam in=form at=1/1"
// step.answer: "POST /cart/update; GET /cart"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Assam', { exact: true }) })
    .getByRole('button', { name: 'Update', exact: true })
    .click();
}
