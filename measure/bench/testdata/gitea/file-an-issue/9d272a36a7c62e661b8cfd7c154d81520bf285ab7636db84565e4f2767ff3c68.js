// prettyplay step v2
// key: "file-an-issue"
// type: "assertion"
// text: "the heading contains \"Search is slow\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "da872ec82fd3"
// step.timing: "settled"
// step.target: "expect heading by=heading in='main #* - Search is slow' at=16/58"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('heading', { level: 1 })).toShow(
    ui.words('Search is slow', { part: true }),
  );
}
