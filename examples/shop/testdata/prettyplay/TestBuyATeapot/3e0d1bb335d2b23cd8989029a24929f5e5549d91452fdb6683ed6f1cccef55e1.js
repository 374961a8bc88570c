// prettyplay step v2
// key: "TestBuyATeapot"
// type: "assertion"
// text: "Total is \"$24.00\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "df76df9c70a0"
// step.timing: "settled"
// step.target: "expect definition in=main"

async function step({ page, expect, ui }) {
  await expect(ui.value('Total')).toRead('$24.00');
}
