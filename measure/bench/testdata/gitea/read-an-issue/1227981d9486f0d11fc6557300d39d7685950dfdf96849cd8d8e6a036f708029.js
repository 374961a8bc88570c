// prettyplay step v2
// key: "read-an-issue"
// type: "assertion"
// text: "the page shows \"It leads nowhere.\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "0e4d52c0e9fb"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('It leads nowhere.');
}
