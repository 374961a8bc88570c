// prettyplay step v1
// key: "TestShop/Checkout"
// type: "assertion"
// text: "the page shows {{ params.email }}"
// created: "2026-12-25"
// by: "builtin"

async function step({ page, expect, params, secrets }) {
  const subject = page.getByText(params.email).filter({ visible: true });
  await expect(subject).toContainText(
    [new RegExp('(?<!\\w|\\d[.,]|\\B-)' + escaped(params.email) + '(?!\\w|[.,]\\d)', 'i')],
    { useInnerText: true },
  );
}

function escaped(text) {
  if (!text.trim()) throw new Error('a blank param would match any text');
  const literal = text.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return literal.replace(/\s+/g, '\\s+');
}
