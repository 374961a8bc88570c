// prettyplay step v1
// key: "TestCheckout"
// type: "action"
// text: "click Next"
// created: "2026-12-25"
// by: "openai/some-model"
// unconfirmed: "true"
// reviewer: "qa"

// The second page has a link.
async function step({ page }) {
  await page.getByRole('button').click();
}

async function step2({ page }) {
  await page.getByRole('link').click();
}
