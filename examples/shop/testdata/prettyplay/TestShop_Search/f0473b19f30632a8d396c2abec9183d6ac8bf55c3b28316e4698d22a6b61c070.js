// prettyplay step v2
// key: "TestShop/Search"
// type: "action"
// text: "open /"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "fc4ea56a5745"
// step.answer: "GET /"

async function step({ page, expect, ui }) {
  await page.goto('/');
}
