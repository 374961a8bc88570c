// prettyplay step v2
// key: "TestShop/WrongPassword"
// type: "assertion"
// text: "the alert says \"Wrong username or password\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "0878faaf5d55"
// step.timing: "settled"
// step.target: "expect alert by=alert in=main at=2/5"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('alert')).toShow('Wrong username or password');
}
