// prettyplay step v1
// key: "TestShop/SignIn"
// type: "assertion"
// text: "the heading is \"Hello, Ada\""
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByRole('heading', { level: 1 });
  await expect(subject).toHaveText('Hello, Ada', {
    ignoreCase: true,
    useInnerText: true,
  });
}
