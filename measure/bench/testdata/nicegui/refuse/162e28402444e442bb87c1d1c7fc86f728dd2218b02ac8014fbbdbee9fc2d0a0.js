// prettyplay step v2
// key: "refuse"
// type: "assertion"
// text: "the page shows \"A customer is needed\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "5de936f7445f"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('A customer is needed');
}
