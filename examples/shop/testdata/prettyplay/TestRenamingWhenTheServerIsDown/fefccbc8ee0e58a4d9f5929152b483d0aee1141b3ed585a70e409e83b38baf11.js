// prettyplay step v1
// key: "TestRenamingWhenTheServerIsDown"
// type: "assertion"
// text: "the page shows \"Could not save\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "59d0baea79d7"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('Could not save').filter({ visible: true });
  await expect(subject).toContainText([/\bCould\s+not\s+save\b/i], {
    useInnerText: true,
  });
}
