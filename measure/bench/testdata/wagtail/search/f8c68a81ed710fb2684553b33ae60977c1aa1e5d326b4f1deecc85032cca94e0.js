// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the page does not show \"Sourdough basics\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "da416a27b4c8"
// step.timing: "throughout"
// step.target: "expect main id=main in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toShow('Sourdough basics');
}
