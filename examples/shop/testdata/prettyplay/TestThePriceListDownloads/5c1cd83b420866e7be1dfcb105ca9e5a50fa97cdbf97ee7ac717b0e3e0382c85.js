// prettyplay step v1
// key: "TestThePriceListDownloads"
// type: "action"
// text: "download \"prices.csv\" with Price list"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "93fc03dc551b"
// step.target: "click link 'Price list' to=/prices.csv in=main at=1/1"
// step.answer: "GET /prices.csv"

async function step({ page, expect, params, secrets }) {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Price list', exact: true }).click();
  expect((await download).suggestedFilename()).toBe('prices.csv');
}
