// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the table shows \"Clara\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "b4f67f74e625"
// step.timing: "settled"
// step.target: "expect table by=table in=tabpanel at=9/15"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('table')).toShow('Clara');
}
