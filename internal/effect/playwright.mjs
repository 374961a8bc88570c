// Runs saved code under real Playwright. The argument is the browser's path, and the jobs come on stdin.
import { json } from 'node:stream/consumers';
import { chromium, expect } from '@playwright/test';

const jobs = /** @type {{ Name: string, HTML: string, Code: string, X: string }[]} */ (await json(process.stdin));
const browser = await chromium.launch({ executablePath: process.argv[2] });
for (const job of jobs) {
  const page = await browser.newPage();
  await page.setContent(`<!doctype html>${job.HTML}`);
  try {
    await new Function(`${job.Code}; return step`)()({ page, expect, params: { x: job.X }, secrets: { password: 'hunter2' } });
  } catch (error) {
    console.error(`${job.Name}: ${error}\n${job.Code}`);
    process.exitCode = 1;
  }
  await page.close();
}
await browser.close();
