// prettyplay step v2
// key: "TestNewYearInBerlin"
// type: "action"
// text: "open /prices"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "0ff0f860b48a"
// step.answer: "GET /prices"

async function step({ page, expect, ui }) {
  await page.goto('/prices');
}
