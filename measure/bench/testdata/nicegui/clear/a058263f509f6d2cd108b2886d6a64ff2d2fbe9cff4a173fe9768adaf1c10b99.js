// prettyplay step v2
// key: "clear"
// type: "assertion"
// text: "the page shows \"Total: $0\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "dda78bc32e1d"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Total: $0');
}
