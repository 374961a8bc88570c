// prettyplay step v2
// key: "TestShop/Coupon"
// type: "action"
// text: "in the Coupon dialog, type \"TEA10\" into Code"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "3ba444482d7c"
// step.target: "fill textbox 'Code' field=code id=code in='dialog Coupon' at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await ui.type(
    page
      .getByRole('dialog', { name: 'Coupon', exact: true })
      .getByLabel('Code', { exact: true }),
    'TEA10',
  );
}
