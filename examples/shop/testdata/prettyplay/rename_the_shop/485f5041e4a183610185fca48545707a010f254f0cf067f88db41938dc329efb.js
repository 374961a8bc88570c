// prettyplay step v2
// key: "rename the shop"
// type: "action"
// text: "open /office"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "6c4d1d107af6"
// step.answer: "GET /office"

async function step({ page, expect, ui }) {
  await page.goto('/office');
}
