// prettyplay step v2
// key: "search"
// type: "action"
// text: "type \"bread\" into \"Search term\" and press Enter"
// created: "2027-01-02"
// by: "builtin"
// step.digest: "3b461d0ffe9b"
// step.target: "fill textbox 'Search term' field=q in=search at=1/1"
// step.target: "press textbox 'Search term' field=q in=search at=1/1"
// step.answer: "GET /admin/pages/*/; GET /admin/sprite/; busy sign .sidebar-loading; in 2 s"

async function step({ page, expect, ui }) {
  await ui.type(page.getByLabel('Search term', { exact: true }), 'bread');
  await page.getByLabel('Search term', { exact: true }).press('Enter');
}
