// prettyplay step v2
// key: "add"
// type: "assertion"
// text: "the page shows \"Total: $64\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "a71bb92a7bf6"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Total: $64');
}
