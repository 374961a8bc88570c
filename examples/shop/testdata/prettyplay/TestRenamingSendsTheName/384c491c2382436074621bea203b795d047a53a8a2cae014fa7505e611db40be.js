// prettyplay step v1
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "there are no JavaScript errors"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "3d794a68ceb1"
// step.timing: "settled"
// step.target: "expect main in=main"

async function step({ page, expect, params, secrets }) {
  await expect(page.getByRole('main')).toBeVisible();
  const found = async () =>
    (await page.pageErrors({ filter: 'all' }))
      .map((m) => m.message);
  expect(await found()).toEqual([]);
}
