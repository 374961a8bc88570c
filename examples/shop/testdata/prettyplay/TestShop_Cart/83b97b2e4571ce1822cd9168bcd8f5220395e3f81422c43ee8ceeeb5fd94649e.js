// prettyplay step v1
// key: "TestShop/Cart"
// type: "action"
// text: "click Remove in the row with \"Teapot\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "95d5c04c72e7"
// step.target: "click button 'Remove' field=product=Teapot to=/cart/remove row=Teapot in=form at=1/1"
// step.answer: "POST /cart/remove; GET /cart"

async function step({ page, expect, params, secrets }) {
  await page
    .getByRole('row')
    .filter({ has: page.getByText('Teapot', { exact: true }) })
    .getByRole('button', { name: 'Remove', exact: true })
    .click();
}
