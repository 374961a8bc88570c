// prettyplay step v2
// key: "TestAStagingServer"
// type: "assertion"
// text: "the heading is \"Terms of sale\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "7400b49f6a8a"
// step.timing: "settled"
// step.target: "expect heading by=heading in=main at=1/2"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toRead('Terms of sale');
}
