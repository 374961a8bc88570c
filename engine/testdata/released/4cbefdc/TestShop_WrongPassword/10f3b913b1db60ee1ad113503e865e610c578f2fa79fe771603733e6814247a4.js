// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "assertion"
// text: "the alert says \"Wrong username or password\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "248ff7b106c4"
// step.timing: "settled"
// step.target: "expect alert in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('alert');
  await expect(subject).toContainText(/\bWrong\s+username\s+or\s+password\b/i, {
    useInnerText: true,
  });
}
