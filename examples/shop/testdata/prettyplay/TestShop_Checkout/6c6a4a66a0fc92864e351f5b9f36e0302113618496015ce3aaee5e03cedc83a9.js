// prettyplay step v2
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the heading is \"Thank you for your order\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "60d05d1304ab"
// step.timing: "settled"
// step.target: "expect heading by=heading in=main at=1/9"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toRead(
    'Thank you for your order',
  );
}
