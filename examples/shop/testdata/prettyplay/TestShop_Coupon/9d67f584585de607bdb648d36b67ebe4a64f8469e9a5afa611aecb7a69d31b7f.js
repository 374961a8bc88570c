// prettyplay step v2
// key: "TestShop/Coupon"
// type: "assertion"
// text: "Discount is \"$2.40\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "9a85bb70dd69"
// step.timing: "settled"
// step.target: "expect definition by=discount in=main at=14/19"

async function step({ page, expect, ui }) {
  await expect(ui.value('Discount')).toRead('$2.40');
}
