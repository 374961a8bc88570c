// prettyplay step v2
// key: "browse"
// type: "assertion"
// text: "the page shows \"The public site\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "2905d694be0a"
// step.timing: "settled"
// step.besides: "The public site"

async function step({ page, expect, ui }) {
  await expect(page).toShow('The public site');
}
