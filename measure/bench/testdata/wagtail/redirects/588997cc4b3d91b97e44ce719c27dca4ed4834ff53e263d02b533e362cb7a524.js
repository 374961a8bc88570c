// prettyplay step v2
// key: "redirects"
// type: "assertion"
// text: "the page does not show \"/news\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "e22eff68dd7d"
// step.timing: "throughout"
// step.target: "expect main id=main in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toShow('/news');
}
