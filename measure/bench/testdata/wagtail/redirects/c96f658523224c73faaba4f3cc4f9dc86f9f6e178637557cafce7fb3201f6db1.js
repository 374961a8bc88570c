// prettyplay step v2
// key: "redirects"
// type: "assertion"
// text: "the page shows \"/news\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "6073a8737b58"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('/news');
}
