// prettyplay step v2
// key: "look-at-a-page"
// type: "action"
// text: "click the \"About us\" link"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "0d5995fb0f90"
// step.target: "click link 'About us' to=/admin/pages/*/edit/ in=form at=1/5"
// step.answer: "GET /admin/pages/*/edit/; GET /admin/sprite/; POST /admin/editing-sessions/ping/wagtailcore/page/*/*/"
// step.heal: "exact names only, since the page has similar ones"

async function step({ page, expect, ui }) {
  await page.getByRole('link', { name: 'About us', exact: true }).click();
}
