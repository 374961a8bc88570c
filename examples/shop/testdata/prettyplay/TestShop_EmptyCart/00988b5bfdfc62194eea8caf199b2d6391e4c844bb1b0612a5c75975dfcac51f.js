// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "assertion"
// text: "the Cart link shows 1"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a92d78588571"
// step.timing: "settled"
// step.target: "expect link by=cart by=link in='nav Main' at=2/6"

async function step({ page, expect, ui }) {
  await expect(
    page.getByRole('link', { name: ui.words('Cart', { start: true }) }),
  ).toShow('1');
}
