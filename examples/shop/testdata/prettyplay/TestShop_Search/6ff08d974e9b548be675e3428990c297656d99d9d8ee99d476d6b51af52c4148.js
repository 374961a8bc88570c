// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "click the Price button"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "a5141320df90"
// step.target: "click button 'Price' field=sort=price to=/ in=main at=2/2"
// step.answer: "GET /"

async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Price', exact: true }).click();
}
