// prettyplay step v1
// key: "TestRenamingSendsTheName"
// type: "assertion"
// text: "a POST request was sent to /office/name"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "548df3b7ae37"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const found = async () =>
    (await page.requests())
      .filter((r) => r.method() === 'POST')
      .filter((r) => isTo(r, '/office/name'))
      .map((r) => `${r.method()} ${r.url()}`);
  await expect.poll(found).not.toEqual([]);
}

/** Whether a request went to a path or URL. Its query counts only if the address has one. @param {any} request @param {string} address */
function isTo(request, address) {
  const sent = new URL(request.url());
  if (!/^https?:/.test(sent.protocol)) return false;
  const wanted = new URL(address, sent.origin);
  return sent.origin === wanted.origin && sent.pathname === wanted.pathname && [sent.search, ''].includes(wanted.search);
}
