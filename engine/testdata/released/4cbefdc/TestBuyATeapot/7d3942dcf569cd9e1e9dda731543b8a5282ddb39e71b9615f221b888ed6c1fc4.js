// prettyplay step v1
// key: "TestBuyATeapot"
// type: "assertion"
// text: "the page shows \"Added Teapot\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "72669d921a2d"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('Added Teapot').filter({ visible: true });
  await expect(subject).toContainText([/\bAdded\s+Teapot\b/i], {
    useInnerText: true,
  });
}
