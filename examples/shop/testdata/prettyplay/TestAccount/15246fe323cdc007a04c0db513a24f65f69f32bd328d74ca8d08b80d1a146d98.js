// prettyplay step v1
// key: "TestAccount"
// type: "assertion"
// text: "the Sign out button is visible"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "9321b6503ceb"
// step.timing: "settled"
// step.target: "expect button in='nav Main'"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('button', { name: 'Sign out', exact: true });
  await expect(subject).toBeVisible();
}
