// prettyplay step v2
// key: "search"
// type: "action"
// text: "type \"cla\" into Search"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "cdd5221f5ce7"
// step.target: "fill textbox 'Search' field=ng-* in=tabpanel at=4/4"
// step.answer: "at least 1 reply from socket /_nicegui_ws/socket.io/"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Search', { exact: true }), 'cla', {
    keys: true,
    leave: true,
  });
}
