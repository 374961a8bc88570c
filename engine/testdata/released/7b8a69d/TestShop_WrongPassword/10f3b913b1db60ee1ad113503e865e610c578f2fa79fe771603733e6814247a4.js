// prettyplay step v1
// key: "TestShop/WrongPassword"
// type: "assertion"
// text: "the alert says \"Wrong username or password\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('alert');
  await expect(subject).toContainText(/\bWrong\s+username\s+or\s+password\b/i, {
    useInnerText: true,
  });
}
