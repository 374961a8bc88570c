// prettyplay step v2
// key: "TestShop/Cart"
// type: "assertion"
// text: "there is no row with \"Teapot\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "b8fe7779aeb8"
// step.timing: "throughout"
// step.target: "expect main id=content in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(ui.row(ui.words('Teapot', { part: true }))).not.toBeShown();
}
