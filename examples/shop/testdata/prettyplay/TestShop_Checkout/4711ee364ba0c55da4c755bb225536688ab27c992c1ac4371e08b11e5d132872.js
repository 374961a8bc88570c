// prettyplay step v2
// key: "TestShop/Checkout"
// type: "action"
// text: "read Order number into {% var order %}"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "47eea9d82583"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  return { order: await ui.read(ui.value('Order number')) };
}
