// prettyplay step v2
// key: "clear"
// type: "action"
// text: "open /"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "fc4ea56a5745"
// step.answer: "GET /; 0 to 4 messages from socket /_nicegui_ws/socket.io/"

async function step({ page, expect, ui }) {
  await page.goto('/');
}
