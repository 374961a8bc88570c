// prettyplay step v2
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "there are no console errors"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "01f4b04155b9"
// step.timing: "settled"
// step.target: "expect main in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toHaveLogged({ level: 'error' });
}
