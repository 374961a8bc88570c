// Runs cases under real Playwright for playwright_test.go.
//
// Usage: node playwright.js BROWSER SUPPORT. It prints an address, takes one case in
// each POST to it, and ends when its standard input does.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { chromium, expect, selectors } from '@playwright/test';

/** @typedef {{ baseURL: string, steps: { name: string, code: string, timeoutNs: number }[] }} Job */

/** @type {typeof import('../../internal/support/words.mjs')} */
const { withWords } = await import(pathToFileURL(process.argv[3]).href);
const words = withWords({ expect, selectors });
await words.register();
const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--site-per-process'] });

/**
 * Runs a case in a context of its own.
 * @param {Job} job
 * @returns {Promise<Record<string, string>>} the error of each step that failed
 */
async function run({ baseURL, steps }) {
  const context = await browser.newContext({ baseURL });
  const page = await context.newPage();
  /** @type {Record<string, string>} */
  const failures = {};
  for (const { name, code, timeoutNs } of steps) {
    const timeout = timeoutNs / 1e6;
    context.setDefaultTimeout(timeout);
    try {
      const step = new Function(`${code}\nreturn step;`)();
      const ui = words.uiOf(page, { expect: timeout, action: timeout });
      await step({ page, expect: words.expect.configure({ timeout }), ui, params: {}, secrets: {} });
    } catch (error) {
      failures[name] = stripVTControlCharacters(String(error));
    }
  }
  await context.close();
  return failures;
}

// Some cases leave a failing promise unawaited on purpose.
process.on('unhandledRejection', () => {});

const server = createServer(async (request, response) => {
  try {
    response.end(JSON.stringify(await run(/** @type {Job} */ (await json(request)))));
  } catch (error) {
    console.error(error);
    response.destroy();
  }
}).listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}`);
});

process.stdin.resume().on('end', async () => {
  await browser.close();
  process.exit();
});
