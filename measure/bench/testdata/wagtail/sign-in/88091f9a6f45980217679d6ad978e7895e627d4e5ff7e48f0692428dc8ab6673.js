// prettyplay step v2
// key: "sign-in"
// type: "assertion"
// text: "the heading is \"Harbour Bakery\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "11421e7c68f2"
// step.timing: "settled"
// step.target: "expect heading by=heading in=header at=1/12"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toRead(
    'Harbour Bakery',
  );
}
