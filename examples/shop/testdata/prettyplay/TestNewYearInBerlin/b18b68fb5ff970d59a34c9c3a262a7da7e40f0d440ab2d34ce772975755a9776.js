// prettyplay step v1
// key: "TestNewYearInBerlin"
// type: "assertion"
// text: "the page shows \"Valid on 31.12.2030\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "ee9029ba03fb"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page
    .getByText('Valid on 31.12.2030')
    .filter({ visible: true });
  await expect(subject).toContainText(
    [/\bValid\s+on\s+31\.12\.2030(?!\w|[.,]\d)/i],
    { useInnerText: true },
  );
}
