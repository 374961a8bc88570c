// prettyplay step v2
// key: "clear"
// type: "assertion"
// text: "the page shows \"Remove every order?\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "646f3ae5d27e"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Remove every order?');
}
