// prettyplay step v1
// key: "TestThePriceListDownloads"
// type: "action"
// text: "open /prices"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "da12501a5b5b"
// step.answer: "GET /prices"

async function step({ page, expect, params, secrets }) {
  await page.goto('/prices');
}
