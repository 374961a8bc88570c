// prettyplay step v2
// key: "look-at-a-page"
// type: "assertion"
// text: "Slug is \"about-us\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "176f0c7abab4"
// step.timing: "settled"
// step.target: "expect textbox field=slug id=id_slug by=slug in='section For search engines' at=5/8"

async function step({ page, expect, ui }) {
  await expect(page.getByLabel(ui.text('Slug'))).toRead('about-us');
}
