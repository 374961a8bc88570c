// prettyplay step v2
// key: "redirects"
// type: "action"
// text: "type \"about\" into \"Search…\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "9ce32f58ddc4"
// step.target: "fill textbox 'Search term' field=q in='search Filter by' at=1/1"
// step.answer: "GET /admin/redirects/results/; busy sign [aria-busy=true]; busy sign [data-w-swap-loading-value=true]"
// step.heal: "exact names only, since the page has similar ones"

async function step({ page, expect, ui }) {
  await ui.type(page.getByPlaceholder('Search…', { exact: true }), 'about');
}
