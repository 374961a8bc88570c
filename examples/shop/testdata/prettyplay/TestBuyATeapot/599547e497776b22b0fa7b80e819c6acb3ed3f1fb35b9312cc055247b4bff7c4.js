// prettyplay step v2
// key: "TestBuyATeapot"
// type: "assertion"
// text: "the Place order button is disabled"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "bc39a5b6d745"
// step.timing: "settled"
// step.target: "expect button id=order by=button by=order by=place in=form at=7/7"

async function step({ page, expect, ui }) {
  await expect(
    page.getByRole('button', { name: 'Place order', exact: true }),
  ).toBeDisabled();
}
