// The worker that runs a job under Playwright. job.go describes the exchange.
//
// Playwright gets every advantage: it is used as a library, without its test
// runner, and Node's start, the imports and the loading of step files are not timed.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { chromium, expect as baseExpect, selectors } from '@playwright/test';

/** @typedef {{ File: string, Use: number, Params: Record<string, string> | null }} Step */
/** @typedef {{ Browser: string, Support: string, UsesWords: boolean, UploadRoot: string, Secrets: object, Tests: { URL: string, Steps: Step[] }[] }} Job */

const timeout = 30_000;
const now = () => performance.timeOrigin + performance.now();

/** @param {Step} step */
function load({ File, Use, Params }) {
  const source = `${readFileSync(File, 'utf8')}\nreturn typeof step${Use} === 'function' ? step${Use} : step;`;
  return { run: new Function(source)(), params: Params ?? {} };
}

/**
 * Keeps the rule that a step's page is the open tab last brought to front.
 * @param {import('@playwright/test').Page} first
 */
function followTabs(first) {
  const fronted = [first];
  first.context().on('page', (tab) => {
    const bringToFront = tab.bringToFront.bind(tab);
    tab.bringToFront = () => {
      fronted.push(tab);
      return bringToFront();
    };
  });
  return () => fronted.findLast((tab) => !tab.isClosed());
}

const [line] = await once(createInterface({ input: process.stdin }), 'line');
/** @type {Job} */
const job = JSON.parse(line);
const tests = job.Tests.map((test) => ({ baseURL: test.URL, steps: test.Steps.map(load) }));
/** @type {typeof import('../../internal/support/words.mjs')} */
const { withWords } = await import(pathToFileURL(job.Support).href);
// The words cost each document some time, so a job with no use for them goes without.
const words = job.UsesWords ? withWords({ expect: baseExpect, selectors }) : undefined;
const expect = (words?.expect ?? baseExpect).configure({ timeout });
await words?.register();
process.chdir(job.UploadRoot);

const timings = [];
let start = now();
const browser = await chromium.launch({ executablePath: job.Browser });
for (const { baseURL, steps } of tests) {
  const context = await browser.newContext({ baseURL });
  const currentTab = followTabs(await context.newPage());
  const captures = {};
  const spans = [];
  for (const { run, params } of steps) {
    const began = now();
    const page = currentTab();
    const ui = page && words?.uiOf(page, { expect: timeout, action: timeout });
    Object.assign(captures, await run({ page, expect, ui, params: { ...captures, ...params }, secrets: job.Secrets }));
    spans.push({ Start: began, End: now() });
  }
  await context.close();
  timings.push({ Whole: { Start: start, End: now() }, Steps: spans });
  start = now();
}
await browser.close();
console.log(JSON.stringify(timings));
