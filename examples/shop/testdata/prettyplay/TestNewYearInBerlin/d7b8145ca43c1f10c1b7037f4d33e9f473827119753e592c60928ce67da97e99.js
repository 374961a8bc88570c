// prettyplay step v1
// key: "TestNewYearInBerlin"
// type: "assertion"
// text: "the page shows \"Valid on 1.1.2031\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "32d25f7804b6"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('Valid on 1.1.2031').filter({ visible: true });
  await expect(subject).toContainText(
    [/\bValid\s+on\s+1\.1\.2031(?!\w|[.,]\d)/i],
    { useInnerText: true },
  );
}
