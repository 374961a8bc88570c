// prettyplay step v2
// key: "choose"
// type: "action"
// text: "select \"Teapot\" from Product"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "eb75cb19fabd"
// step.target: "selectOption combobox 'Product' in=tabpanel at=2/4"
// step.answer: "at least 1 reply from socket /_nicegui_ws/socket.io/; new words #4959"

async function step({ page, expect, ui }) {
  await ui.choose(page.getByLabel('Product', { exact: true }), 'Teapot');
}
