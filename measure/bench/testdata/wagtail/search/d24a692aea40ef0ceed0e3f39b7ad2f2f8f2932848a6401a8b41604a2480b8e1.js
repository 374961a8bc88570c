// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the page shows \"Rye bread\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "abeb4e590ca1"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Rye bread');
}
