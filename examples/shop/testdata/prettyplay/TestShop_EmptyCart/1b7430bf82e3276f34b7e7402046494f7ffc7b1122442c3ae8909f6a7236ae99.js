// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click the Cart link"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "62271ebe69da"
// step.target: "click link 'Cart (*)' to=/cart in='nav Main' at=2/4"
// step.answer: "GET /cart"

async function step({ page, expect, ui }) {
  await page
    .getByRole('link', { name: ui.words('Cart', { start: true }) })
    .click();
}
