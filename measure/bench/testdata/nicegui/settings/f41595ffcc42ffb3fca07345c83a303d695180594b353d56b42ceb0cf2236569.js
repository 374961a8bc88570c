// prettyplay step v2
// key: "settings"
// type: "action"
// text: "click Save"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "6c4d7eaa281b"
// step.target: "click button 'Save' in=tabpanel at=1/1"
// step.answer: "1 reply from socket /_nicegui_ws/socket.io/; new words #3fc4"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
