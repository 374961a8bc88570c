// prettyplay step v2
// key: "TestRenamingWhenTheServerIsDown"
// type: "assertion"
// text: "the page shows \"Could not save\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "023f1cd2d1e1"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Could not save');
}
