// prettyplay step v2
// key: "refuse"
// type: "assertion"
// text: "the page shows \"Total: $56\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "a028e396ff94"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Total: $56');
}
