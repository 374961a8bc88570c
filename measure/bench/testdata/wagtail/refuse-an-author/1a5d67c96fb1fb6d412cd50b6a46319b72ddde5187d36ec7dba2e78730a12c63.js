// prettyplay step v2
// key: "refuse-an-author"
// type: "assertion"
// text: "the page shows \"This field is required.\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "3563fbbedde5"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('This field is required.');
}
