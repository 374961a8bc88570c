// prettyplay step v1
// key: "TestAStagingServer"
// type: "assertion"
// text: "the heading is \"Terms of sale\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "ffd75380e6f0"
// step.timing: "settled"
// step.target: "expect heading in=main"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('heading', { level: 1 });
  await expect(subject).toHaveText('Terms of sale', {
    ignoreCase: true,
    useInnerText: true,
  });
}
