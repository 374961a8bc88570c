// prettyplay step v2
// key: "edit-a-user"
// type: "assertion"
// text: "the page shows \"User 'clara' updated.\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "67a7bf19f670"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('User \'clara\' updated.');
}
