// prettyplay step v2
// key: "TestShop/SignIn"
// type: "action"
// text: "upload \"cup.svg\" to Profile picture"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "b421b72a5866"
// step.target: "setInputFiles button 'Profile picture' field=picture id=picture in=form at=1/1"
// step.answer: "nothing"

async function step({ page, expect, ui }) {
  await page
    .getByLabel('Profile picture', { exact: true })
    .setInputFiles('cup.svg');
}
