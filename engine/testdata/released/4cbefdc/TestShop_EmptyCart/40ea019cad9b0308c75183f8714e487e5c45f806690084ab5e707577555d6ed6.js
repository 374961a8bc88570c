// prettyplay step v1
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click Empty cart and accept the dialog"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "75ca17ebbd0f"
// step.target: "click button 'Empty cart' to=/cart/empty in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  let answered = false;
  page.once('dialog', async (dialog) => {
    await dialog.accept();
    answered = true;
  });
  await page.getByRole('button', { name: 'Empty cart', exact: true }).click();
  await expect.poll(() => answered).toBe(true);
}
