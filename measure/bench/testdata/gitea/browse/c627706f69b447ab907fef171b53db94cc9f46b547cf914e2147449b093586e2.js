// prettyplay step v2
// key: "browse"
// type: "action"
// text: "open /ada"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "9e33b9c8a1ef"
// step.answer: "GET /ada; 0 to 2 messages from a worker; not waiting for ticker #ea8b08"

async function step({ page, expect, ui }) {
  await page.goto('/ada');
}
