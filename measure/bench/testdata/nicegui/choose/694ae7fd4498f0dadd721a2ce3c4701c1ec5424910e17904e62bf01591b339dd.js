// prettyplay step v2
// key: "choose"
// type: "assertion"
// text: "the page shows \"Total: $80\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2b3bfdc05b11"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Total: $80');
}
