// prettyplay step v2
// key: "file-an-issue"
// type: "assertion"
// text: "the page shows \"It takes ten seconds.\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "aeb9155ca7da"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('It takes ten seconds.');
}
