// prettyplay step v2
// key: "profile"
// type: "action"
// text: "open /user/settings"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "41ab412343ec"
// step.answer: "GET /user/settings; 0 to 2 messages from a worker"

async function step({ page, expect, ui }) {
  await page.goto('/user/settings');
}
