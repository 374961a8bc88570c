// prettyplay step v2
// key: "TestShop/SignIn"
// type: "assertion"
// text: "the page shows \"Saved cup.svg\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "d798eeb0dbc4"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Saved cup.svg');
}
