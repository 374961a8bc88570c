// prettyplay step v2
// key: "add"
// type: "action"
// text: "click Add order"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "f10fe5336809"
// step.target: "click button 'Add order' in=tabpanel at=1/2"
// step.answer: "1 to 3 replies from socket /_nicegui_ws/socket.io/; new words #a970"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Add order', exact: true }).click();
}
