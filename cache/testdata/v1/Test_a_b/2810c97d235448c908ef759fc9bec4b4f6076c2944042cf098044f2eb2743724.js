// prettyplay step v1
// key: "Test\u00dc/a b"
// type: "action"
// text: " click \"Cafe\u0301\"\n\u2028\ud83d\ude00"

async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Pay' }).click();
}
