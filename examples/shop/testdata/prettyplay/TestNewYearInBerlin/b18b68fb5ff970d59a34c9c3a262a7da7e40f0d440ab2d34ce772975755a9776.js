// prettyplay step v2
// key: "TestNewYearInBerlin"
// type: "assertion"
// text: "the page shows \"Valid on 31.12.2030\""
// created: "2027-01-01"
// by: "builtin"
// step.digest: "bebacf2b747b"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Valid on 31.12.2030');
}
