// prettyplay step v2
// key: "TestShop/Cart"
// type: "assertion"
// text: "there is no row with \"Teapot\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "da0b9e8c992a"
// step.timing: "throughout"
// step.target: "expect main id=content in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(ui.row(ui.words('Teapot', { part: true }))).toHaveCount(0);
}
