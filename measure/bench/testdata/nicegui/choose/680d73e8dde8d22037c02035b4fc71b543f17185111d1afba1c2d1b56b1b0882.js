// prettyplay step v2
// key: "choose"
// type: "assertion"
// text: "the row with \"Ada\" contains \"Express\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "897f116b2fd9"
// step.timing: "settled"
// step.target: "expect row in=tabpanel"

async function step({ page, expect, ui }) {
  await expect(ui.row('Ada')).toShow(ui.words('Express', { part: true }));
}
