// prettyplay step v1
// key: "TestShop/Cart"
// type: "assertion"
// text: "the page shows \"Added Teapot\""
// created: "2026-12-25"
// by: "builtin"
// step.digest: "72669d921a2d"
// step.timing: "briefly"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('Added Teapot').filter({ visible: true });
  await expect(subject).toContainText([/\bAdded\s+Teapot\b/i], {
    useInnerText: true,
  });
}
