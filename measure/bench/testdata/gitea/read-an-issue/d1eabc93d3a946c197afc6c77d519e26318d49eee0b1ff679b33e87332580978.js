// prettyplay step v2
// key: "read-an-issue"
// type: "action"
// text: "click \"Broken footer link\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "b2b9ed502dee"
// step.target: "click link 'Broken footer link' to=/ada/website/issues/* in='main Issues' at=17/20"
// step.answer: "GET /ada/website/issues/*; GET /ada/website/issues/*/content-history/overview; 1 to 2 replies from a worker; new words #cead"
// step.heal: "exact names only, since the page has similar ones"

async function step({ page, expect, ui }) {
  await page
    .getByRole('link', { name: 'Broken footer link', exact: true })
    .click();
}
