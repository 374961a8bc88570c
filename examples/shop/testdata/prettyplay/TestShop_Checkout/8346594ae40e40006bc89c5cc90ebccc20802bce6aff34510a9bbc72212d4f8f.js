// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "close the popup"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "9b7a0ba6989c"
// step.answer: "the tab closes"

async function step({ page, expect, ui }) {
  await page.close();
}
