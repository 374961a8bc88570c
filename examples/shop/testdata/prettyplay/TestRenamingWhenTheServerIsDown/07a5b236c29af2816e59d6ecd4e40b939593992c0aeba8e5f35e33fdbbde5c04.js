// prettyplay step v2
// key: "TestRenamingWhenTheServerIsDown"
// type: "assertion"
// text: "a request failed"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "440c214a610b"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toHaveSent({ failed: true });
}
