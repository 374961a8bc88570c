// prettyplay step v2
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "a POST request was sent to /office/name"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "df685554e670"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toHaveSent({ method: 'POST', to: '/office/name' });
}
