// prettyplay step v2
// key: "TestAccount"
// type: "assertion"
// text: "the Sign out button is visible"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "5375874002fe"
// step.timing: "settled"
// step.target: "expect button by=button by=out by=sign in='nav Main' at=1/1"

async function step({ page, expect, ui }) {
  await expect(
    page.getByRole('button', { name: 'Sign out', exact: true }),
  ).toBeShown();
}
