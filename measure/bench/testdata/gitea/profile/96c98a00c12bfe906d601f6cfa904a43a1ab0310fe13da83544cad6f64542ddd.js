// prettyplay step v2
// key: "profile"
// type: "assertion"
// text: "the page shows \"Your profile has been updated\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "33b0a27617d6"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Your profile has been updated');
}
