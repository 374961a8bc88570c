// prettyplay step v2
// key: "TestBuyATeapot"
// type: "action"
// text: "click Checkout"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "d77350f2dffc"
// step.target: "click link 'Checkout' to=/checkout in=main at=1/2"
// step.answer: "GET /checkout"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'Checkout', exact: true }).click();
}
