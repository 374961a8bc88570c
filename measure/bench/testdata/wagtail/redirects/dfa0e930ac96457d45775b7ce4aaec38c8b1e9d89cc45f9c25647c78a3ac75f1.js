// prettyplay step v2
// key: "redirects"
// type: "assertion"
// text: "the page shows \"/about\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "a6f9defda9a1"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('/about');
}
