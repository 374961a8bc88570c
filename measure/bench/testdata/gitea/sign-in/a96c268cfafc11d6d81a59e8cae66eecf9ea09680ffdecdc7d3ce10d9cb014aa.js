// prettyplay step v2
// key: "sign-in"
// type: "assertion"
// text: "the title contains \"Dashboard\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "3db974aa392e"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toHaveTitle(/Dashboard/);
}
