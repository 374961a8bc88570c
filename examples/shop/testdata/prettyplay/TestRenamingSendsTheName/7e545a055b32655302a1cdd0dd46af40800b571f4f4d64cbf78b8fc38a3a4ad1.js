// prettyplay step v1
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "there are no console errors"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "0486c07fe22f"
// step.timing: "settled"
// step.target: "expect main in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const found = async () =>
    (await page.consoleMessages({ filter: 'all' }))
      .filter((m) => m.type() === 'error')
      .filter((m) => !m.location().url.endsWith('/favicon.ico'))
      .map((m) => m.text());
  expect(await found()).toEqual([]);
}
