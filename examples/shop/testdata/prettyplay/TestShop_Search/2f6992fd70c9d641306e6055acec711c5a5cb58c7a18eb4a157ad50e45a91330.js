// prettyplay step v2
// key: "TestShop/Search"
// type: "assertion"
// text: "the page does not show \"Assam\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "0ddf3dcc0732"
// step.timing: "throughout"
// step.target: "expect main id=content in=main"

async function step({ page, expect, ui }) {
  await expect(page.getByRole('main')).toBeShown();
  await expect(page).not.toShow('Assam');
}
