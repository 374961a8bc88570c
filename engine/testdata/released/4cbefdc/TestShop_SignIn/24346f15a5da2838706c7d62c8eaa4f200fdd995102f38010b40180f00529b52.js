// prettyplay step v1
// key: "TestShop/SignIn"
// type: "assertion"
// text: "the page shows \"Saved cup.svg\""
// created: "2026-12-27"
// by: "builtin"
// step.digest: "dbab145466bb"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText('Saved cup.svg').filter({ visible: true });
  await expect(subject).toContainText([/\bSaved\s+cup\.svg\b/i], {
    useInnerText: true,
  });
}
