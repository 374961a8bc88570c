// prettyplay step v2
// key: "search"
// type: "action"
// text: "search for \"dark\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "4cd1cc12bb6f"
// step.target: "fill searchbox 'Search…' field=q in='main Issues' at=1/1"
// step.target: "press searchbox 'Search…' field=q in='main Issues' at=1/1"
// step.answer: "GET /ada/website/issues; 1 to 2 replies from a worker"

async function step({ page, expect, ui }) {
  await ui.type(page.getByRole('searchbox'), 'dark');
  await page.getByRole('searchbox').press('Enter');
}
