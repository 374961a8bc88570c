// prettyplay step v2
// key: "TestBuyATeapot"
// type: "assertion"
// text: "the Place order button is disabled"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "8a5ece5a5320"
// step.timing: "settled"
// step.target: "expect button id=order by=button by=order by=place in=form at=7/7"

async function step({ page, expect, ui }) {
  const subject = page.getByRole('button', { name: 'Place order', exact: true });
  await expect(subject).toBeDisabled();
}
