// prettyplay step v2
// key: "TestThePriceListDownloads"
// type: "action"
// text: "download \"prices.csv\" with Price list"
// created: "2027-01-01"
// by: "builtin"
// step.digest: "fb8efc3f5ef3"
// step.target: "click link 'Price list' to=/prices.csv in=main at=1/1"
// step.answer: "GET /prices.csv"

async function step({ page, expect, ui }) {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Price list', exact: true }).click();
  expect((await download).suggestedFilename()).toBe('prices.csv');
}
