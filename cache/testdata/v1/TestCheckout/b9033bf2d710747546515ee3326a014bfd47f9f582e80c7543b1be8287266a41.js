// prettyplay step v1
// key: "TestCheckout"
// type: "assertion"
// text: "the page shows {{ params.order }}"

async function step({ page, expect, params }) {
  await expect(page.getByText(params.order)).toBeVisible();
}
