// prettyplay step v2
// key: "clear"
// type: "action"
// text: "click the Remove button"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "375e4a6e4e0c"
// step.target: "click button 'Remove' in=dialog at=1/2"
// step.answer: "1 reply from socket /_nicegui_ws/socket.io/; new words #7337"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
}
