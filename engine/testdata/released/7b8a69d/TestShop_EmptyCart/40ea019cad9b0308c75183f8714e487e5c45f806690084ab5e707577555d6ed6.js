// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click Empty cart and accept the dialog"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  let answered = false;
  page.once('dialog', async (dialog) => {
    await dialog.accept();
    answered = true;
  });
  await page.getByRole('button', { name: 'Empty cart', exact: true }).click();
  await expect.poll(() => answered).toBe(true);
}
