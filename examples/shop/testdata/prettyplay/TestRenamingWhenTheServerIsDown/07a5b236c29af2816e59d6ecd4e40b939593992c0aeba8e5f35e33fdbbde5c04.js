// prettyplay step v1
// key: "TestRenamingWhenTheServerIsDown"
// type: "assertion"
// text: "a request failed"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "76b735f9bc77"
// step.timing: "settled"

async function step({ page, expect, params, secrets }) {
  const found = async () =>
    (await page.requests())
      .filter((r) => !r.url().endsWith('/favicon.ico'))
      .filter((r) => hasFailed(r))
      .map((r) => `${r.method()} ${r.url()}`);
  await expect.poll(found).not.toEqual([]);
}

/** Whether a request got an error's status or no answer. One that the page gave up has not failed. @param {any} request */
function hasFailed(request) {
  const failure = request.failure();
  return (request.existingResponse()?.status() ?? 0) >= 400 || (!!failure && !/ABORTED/.test(failure.errorText));
}
