// prettyplay step v1
// key: "TestShop/SignIn"
// type: "action"
// text: "upload \"cup.svg\" to Profile picture"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "efbc8116ddec"
// step.target: "setInputFiles button 'Profile picture' field=picture id=picture in=form at=1/1"

async function step({ page, expect, params, secrets }) {
  await page
    .getByLabel('Profile picture', { exact: true })
    .setInputFiles('cup.svg');
}
