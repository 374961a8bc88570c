// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the page shows \"Add dark mode\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "ecea55a9de68"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Add dark mode');
}
