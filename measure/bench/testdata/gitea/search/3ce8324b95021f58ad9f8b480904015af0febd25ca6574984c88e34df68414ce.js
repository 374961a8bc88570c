// prettyplay step v2
// key: "search"
// type: "assertion"
// text: "the page does not show \"Broken footer link\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "0904712bd9cf"
// step.timing: "throughout"
// step.target: "expect main in='main Issues'"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toShow('Broken footer link');
}
