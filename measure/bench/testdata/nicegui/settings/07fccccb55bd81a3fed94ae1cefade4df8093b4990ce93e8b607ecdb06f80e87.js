// prettyplay step v2
// key: "settings"
// type: "action"
// text: "click the Settings tab"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "29aeb1f5fbff"
// step.target: "click tab 'Settings' in=main at=2/2"
// step.answer: "1 reply from socket /_nicegui_ws/socket.io/; new words #e08d"

async function step({ page, expect, ui }) {
  await page.getByRole('tab', { name: 'Settings', exact: true }).click();
}
