// prettyplay step v1
// key: "TestAStagingServer"
// type: "action"
// text: "open /terms"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "a83342caced4"
// step.answer: "GET /terms"

async function step({ page, expect, params, secrets }) {
  await page.goto('/terms');
}
