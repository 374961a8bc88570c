// prettyplay step v2
// key: "milestone"
// type: "assertion"
// text: "the page shows \"has been updated\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "75efd8e41ca5"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('has been updated');
}
