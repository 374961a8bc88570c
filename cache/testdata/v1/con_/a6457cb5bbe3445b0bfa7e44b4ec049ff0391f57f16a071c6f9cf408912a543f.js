// prettyplay step v1
// key: "con"
// type: "action"
// text: "click Pay"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Pay' }).click();
}
