// prettyplay step v2
// key: "TestShop/EmptyCart"
// type: "action"
// text: "reload"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "0ee32edf830d"
// step.answer: "GET /cart"

async function step({ page, expect, ui }) {
  await page.reload();
}
