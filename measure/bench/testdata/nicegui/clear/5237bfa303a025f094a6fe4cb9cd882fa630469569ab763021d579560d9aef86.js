// prettyplay step v2
// key: "clear"
// type: "action"
// text: "click Clear all"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2f26f7c09330"
// step.target: "click button 'Clear all' in=tabpanel at=2/2"
// step.answer: "1 to 2 replies from socket /_nicegui_ws/socket.io/; new words #3e77"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Clear all', exact: true }).click();
}
