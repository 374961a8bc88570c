// prettyplay step v2
// key: "add"
// type: "assertion"
// text: "the table shows \"Ada\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "b130edc036bd"
// step.timing: "settled"
// step.target: "expect table by=table in=tabpanel at=9/24"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('table')).toShow('Ada');
}
