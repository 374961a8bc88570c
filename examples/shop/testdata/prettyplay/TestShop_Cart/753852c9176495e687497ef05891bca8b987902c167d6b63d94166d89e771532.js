// prettyplay step v2
// key: "TestShop/Cart"
// type: "assertion"
// text: "the Cart link shows 2"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "750de695c3fa"
// step.timing: "settled"
// step.target: "expect link by=cart by=link in='nav Main' at=2/6"

async function step({ page, expect, ui }) {
  const subject = page.getByRole('link', { name: ui.words('Cart', { start: true }) });
  await expect(subject).toShow('2');
}
