// prettyplay step v2
// key: "TestAGuestIsNotAda"
// type: "assertion"
// text: "the URL contains \"/login\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "2bdc6927038b"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toHaveURL(/\/login/);
}
