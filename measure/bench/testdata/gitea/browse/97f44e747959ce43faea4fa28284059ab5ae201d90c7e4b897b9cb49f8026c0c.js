// prettyplay step v2
// key: "browse"
// type: "assertion"
// text: "the page shows \"Download ZIP\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "08cefa9f6922"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Download ZIP');
}
