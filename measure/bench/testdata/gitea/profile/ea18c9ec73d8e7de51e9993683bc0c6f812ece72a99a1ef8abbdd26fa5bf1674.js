// prettyplay step v2
// key: "profile"
// type: "assertion"
// text: "Location is \"London\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "09cb4190cd85"
// step.timing: "settled"
// step.target: "expect textbox field=location id=location by=location in='main Profile' at=8/13"

async function step({ page, expect, ui }) {
  await expect(page.getByLabel('Location', { exact: true })).toRead('London');
}
