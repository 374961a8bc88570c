// prettyplay step v2
// key: "TestAccount"
// type: "assertion"
// text: "the Sign out button is visible"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "2f87f9f4b211"
// step.timing: "settled"
// step.target: "expect button by=button by=out by=sign in='nav Main' at=1/1"

async function step({ page, expect, ui }) {
  const subject = page.getByRole('button', { name: 'Sign out', exact: true });
  await expect(subject).toBeShown();
}
