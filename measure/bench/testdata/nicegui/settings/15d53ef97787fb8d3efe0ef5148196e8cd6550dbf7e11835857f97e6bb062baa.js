// prettyplay step v2
// key: "settings"
// type: "assertion"
// text: "the page shows \"Saved Harbour\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "923ce77c220a"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Saved Harbour');
}
