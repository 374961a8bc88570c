// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ secrets.card }} into Card number"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "b0ea095e4ecc"
// step.target: "fill textbox 'Card number' field=card id=card in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui, secrets }) {
  await ui.type(
    page
      .locator('iframe[title="Payment"]')
      .contentFrame()
      .getByLabel('Card number', { exact: true }),
    secrets.card,
  );
}
