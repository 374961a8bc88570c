// prettyplay step v2
// key: "TestShop/Coupon"
// type: "assertion"
// text: "the Cart link shows 1"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "21306419e070"
// step.timing: "settled"
// step.target: "expect link by=cart by=link in='nav Main' at=2/6"

async function step({ page, expect, ui }) {
  const subject = page.getByRole('link', { name: ui.words('Cart', { start: true }) });
  await expect(subject).toShow('1');
}
