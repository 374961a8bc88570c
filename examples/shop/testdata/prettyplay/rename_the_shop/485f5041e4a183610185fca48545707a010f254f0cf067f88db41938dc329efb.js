// prettyplay step v1
// key: "rename the shop"
// type: "action"
// text: "open /office"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "0d2e2047b5cd"
// step.answer: "GET /office"

async function step({ page, expect, params, secrets }) {
  await page.goto('/office');
}
