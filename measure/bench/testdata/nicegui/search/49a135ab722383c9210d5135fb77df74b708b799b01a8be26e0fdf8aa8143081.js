// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the page does not show \"Ben\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "7ecae6f61d1b"
// step.timing: "throughout"
// step.target: "expect main in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toShow('Ben');
}
