// prettyplay step v2
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "there are no JavaScript errors"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "f01788096718"
// step.timing: "settled"
// step.target: "expect main in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toHaveThrown();
}
