// prettyplay step v2
// key: "choose"
// type: "action"
// text: "check Express"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "5317f2617e2c"
// step.target: "check checkbox 'Express' in=tabpanel at=3/4"
// step.answer: "1 reply from socket /_nicegui_ws/socket.io/"

async function step({ page, expect, ui }) {
  await ui.tick(page.getByRole('checkbox', { name: 'Express', exact: true }));
}
