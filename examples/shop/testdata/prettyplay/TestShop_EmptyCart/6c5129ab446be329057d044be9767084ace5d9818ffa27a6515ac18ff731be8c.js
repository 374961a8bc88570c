// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "action"
// text: "click Empty cart and dismiss the dialog"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "65c41250c783"
// step.target: "click button 'Empty cart' to=/cart/empty in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  let answered = false;
  page.once('dialog', async (dialog) => {
    await dialog.dismiss();
    answered = true;
  });
  await page.getByRole('button', { name: 'Empty cart', exact: true }).click();
  await expect.poll(() => answered).toBe(true);
}
