// prettyplay step v2
// key: "edit-an-image"
// type: "assertion"
// text: "the page shows \"Image 'Loaf' updated.\""
// created: "2027-01-02"
// by: "builtin"
// step.digest: "3eeec9f861e8"
// step.timing: "settled"

async function step({ page, expect, ui }) {
  await expect(page).toShow('Image \'Loaf\' updated.');
}
