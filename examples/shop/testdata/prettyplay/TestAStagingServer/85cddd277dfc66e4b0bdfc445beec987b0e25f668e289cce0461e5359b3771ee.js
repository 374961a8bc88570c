// prettyplay step v2
// key: "TestAStagingServer"
// type: "action"
// text: "open /terms"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "78ed13162655"
// step.answer: "GET /terms"

async function step({ page, expect, ui }) {
  await page.goto('/terms');
}
