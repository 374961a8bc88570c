// prettyplay step v2
// key: "TestNewYearInBerlin"
// type: "assertion"
// text: "the page shows \"Valid on 1.1.2031\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "f99d3bb3e4ee"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Valid on 1.1.2031');
}
