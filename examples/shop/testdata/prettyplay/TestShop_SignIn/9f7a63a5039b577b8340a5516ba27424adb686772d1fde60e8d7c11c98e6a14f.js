// prettyplay step v2
// key: "TestShop/SignIn"
// type: "assertion"
// text: "the heading is \"Hello, Ada\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "dd32a76ebd67"
// step.timing: "settled"
// step.target: "expect heading by=heading in=main at=1/3"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toRead('Hello, Ada');
}
