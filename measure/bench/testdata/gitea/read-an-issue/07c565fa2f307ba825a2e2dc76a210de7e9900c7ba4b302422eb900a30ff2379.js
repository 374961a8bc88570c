// prettyplay step v2
// key: "read-an-issue"
// type: "assertion"
// text: "the heading contains \"Broken footer link\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "d427c8e3200f"
// step.timing: "settled"
// step.target: "expect heading by=heading in='main #* - Broken footer link' at=20/67"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toShow(
    ui.words('Broken footer link', { part: true }),
  );
}
