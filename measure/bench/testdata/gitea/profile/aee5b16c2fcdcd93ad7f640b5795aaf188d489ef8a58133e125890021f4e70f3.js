// prettyplay step v2
// key: "profile"
// type: "action"
// text: "click Update Profile"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "1d20537bf298"
// step.target: "click button 'Update Profile' to=/user/settings in='main Profile' at=1/1"
// step.answer: "POST /user/settings; GET /user/settings; at least 1 reply from a worker; new words #0ac0"

async function step({ page, expect, ui }) {
  await page
    .getByRole('button', { name: 'Update Profile', exact: true })
    .click();
}
