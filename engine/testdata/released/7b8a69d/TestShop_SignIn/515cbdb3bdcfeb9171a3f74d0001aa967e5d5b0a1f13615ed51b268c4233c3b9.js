// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "upload \"cup.svg\" to Profile picture"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Profile picture', { exact: true })
    .setInputFiles('cup.svg');
}
