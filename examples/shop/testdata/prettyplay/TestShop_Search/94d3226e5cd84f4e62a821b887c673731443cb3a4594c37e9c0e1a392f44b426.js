// prettyplay step v2
// key: "TestShop/Search"
// type: "assertion"
// text: "there is no row with \"Sold out\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "c975f21ab1c3"
// step.timing: "throughout"
// step.target: "expect main id=content in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(ui.row(ui.words('Sold out', { part: true }))).not.toBeShown();
}
