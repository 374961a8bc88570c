// The words of `ui` and their matchers, for Playwright. In the exported file, the sources shared with prettyplay follow this.
/* global IN_PAGE, WORD_NAMES, WORD_MATCHER_NAMES, ACTING_WORDS, readingPattern, escapeRegExp, recordMatchers */

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('@playwright/test').Frame} Frame */
/** @typedef {import('@playwright/test').Locator} Locator */
/** @typedef {import('@playwright/test').ExpectMatcherState} MatcherState */
/** @typedef {{ expect: number, action: number }} Timeouts In ms. */
/** @typedef {{ ok: boolean, final?: boolean, expected?: string, received?: string, reason?: string }} Verdict */

/**
 * Gives Playwright the words. Await `register` before the first page opens, and call `uiOf` before that page loads anything.
 * @param {{ expect: import('@playwright/test').Expect, selectors: import('@playwright/test').Selectors }} playwright
 */
export function withWords({ expect: plainExpect, selectors }) {
  const expect = plainExpect.extend({ ...seeingMatchers(), ...activityMatchers() });
  return {
    expect,
    async register() {
      for (const [name, soon] of [['ui', false], ['ui-soon', true]]) {
        // Both engines share one copy of the in-page source, which the `ui` engine installs.
        const calls = soon ? `globalThis.${PAGE_GLOBAL}` : installer();
        const content = `({ queryAll: (root, part) => ${calls}?.find(root, JSON.parse(part), ${soon}) ?? [] })`;
        await selectors.register(String(name), { content }).catch((error) => {
          if (!/already registered/.test(error.message)) throw error;
        });
      }
    },
    /** Returns `ui` for the steps on a page. @param {Page} page @param {Partial<Timeouts>} [timeouts] */
    uiOf(page, { expect: expectTimeout = 5000, action = 5000 } = {}) {
      keepRecords(page.context());
      return {
        ...findingWords(page),
        ...actingWords(page, expect.configure({ timeout: expectTimeout }), expectTimeout),
        read: (/** @type {Locator} */ locator, { timeout = action } = {}) => read(locator, timeout),
      };
    },
  };
}

// Reaching the page.

const PAGE_GLOBAL = 'prettyplayWords';

/** An expression for the in-page calls, which makes them once in each document. */
function installer() {
  return `(globalThis.${PAGE_GLOBAL} ??= (function () {'use strict';\n${IN_PAGE};\nreturn playwrightCalls(exported);})())`;
}

/**
 * Calls one of the in-page functions with a locator's elements, without waiting.
 * @param {Locator} locator
 * @param {string} name
 * @param {...unknown} args
 * @returns {Promise<any>}
 */
async function callOn(locator, name, ...args) {
  /** @param {string} calls @returns {Promise<{ value: unknown } | undefined>} */
  const through = (calls) => {
    const call = new Function('elements', 'args', `const calls = ${calls}; return calls && { value: calls.${name}(elements, ...args) };`);
    return locator.evaluateAll(/** @type {any} */ (call), args);
  };
  return ((await through(`globalThis.${PAGE_GLOBAL}`)) ?? (await through(installer())))?.value;
}

/** Playwright has no public way to ask what a locator is made of. @param {Locator} locator @returns {string} */
function selectorOf(locator) {
  const selector = /** @type {any} */ (locator)?._selector;
  if (typeof selector !== 'string') throw new TypeError(`a locator is needed, not ${locator}`);
  return selector;
}

/** The parts of a selector, as far as captionOfLocator reads them. @param {string} selector @returns {LocatorPart[]} */
function partsOf(selector) {
  const links = selector.match(/(?:"(?:\\.|[^"\\])*"|(?! >> ).)+| >> /gs) ?? [];
  return links.filter((link) => link !== ' >> ').map((link) => {
    const [, engine, body] = link.match(/^([\w:-]+)=(.*)$/s) ?? [];
    if (engine === 'ui') return JSON.parse(body);
    if (engine === 'internal:chain') return { kind: 'within', other: partsOf(JSON.parse(body)) };
    return { kind: /^(nth|visible|internal:(has.*|and|describe))$/.test(engine) ? 'filter' : 'selector' };
  });
}

/** @param {number} ms @returns {Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} error */
const isPageInTransit = (error) => /context was destroyed|frame (was|has been) detached|frame got detached|Cannot find context/i.test(String(error));

/**
 * Asks until the verdict is good or final, or the time is up. As in Playwright, a time-out of 0 is none.
 * @template {Verdict} V
 * @param {number} timeout
 * @param {() => Promise<V>} ask
 * @returns {Promise<V | Verdict>}
 */
async function askUntil(timeout, ask) {
  const deadline = Date.now() + (timeout || Infinity);
  for (let wait = 10; ; wait = Math.min(wait * 2, 100)) {
    const late = Date.now() >= deadline;
    /** @type {V | Verdict} */
    const verdict = await ask().catch((error) => {
      if (isPageInTransit(error)) return { ok: false, reason: 'the page is on its way to another' };
      throw error;
    });
    if (verdict.ok || verdict.final || late) return verdict;
    await pause(wait);
  }
}

// Finding.

/** @type {WeakMap<RegExp, TextPattern>} What each result of ui.text and ui.words was made from. */
const readings = new WeakMap();

/** @param {string} text */
function notBlank(text) {
  if (typeof text !== 'string' || !text.trim()) throw new TypeError('the text must be a string that is not blank');
  return text;
}

/** @param {string} text @param {string} reads */
function reading(text, reads) {
  const regexp = readingPattern(notBlank(text), reads);
  readings.set(regexp, { text, reads });
  return regexp;
}

/** An argument as the in-page code takes it. @param {any} value @returns {any} */
function forPage(value) {
  if (value instanceof RegExp) return readings.get(value) ?? { text: value.source, regexp: true, flags: value.flags };
  if (Array.isArray(value)) return value.map(forPage);
  return value && typeof value === 'object' ? Object.fromEntries(Object.entries(value).map(([name, field]) => [name, forPage(field)])) : value;
}

/** @param {string} word @param {string | RegExp} [text] @param {object} [options] */
function selectorFor(word, text, options) {
  const pattern = typeof text === 'string' ? { text: notBlank(text), reads: 'text' } : forPage(text);
  return `ui=${JSON.stringify({ kind: 'ui', value: word, text: pattern, options: forPage(options) })}`;
}

/** @param {Page} page */
function findingWords(page) {
  const finder = (/** @type {string} */ word) => (/** @type {string | RegExp} */ text, /** @type {object} */ options) => page.locator(selectorFor(word, text, options));
  return {
    // A word is a plain search of the page, unless it is defined otherwise here or in uiOf.
    ...Object.fromEntries(WORD_NAMES.map((word) => [word, finder(word)])),
    /** @param {Locator} locator @param {string | RegExp} [text] */
    shown: (locator, text) => locator.locator(selectorFor('shown', text)),
    /** @param {{ row: string | RegExp, column: string | RegExp }} place */
    cell: ({ row, column }) => page.locator(selectorFor('row', row)).locator(selectorFor('column', column)),
    text: (/** @type {string} */ text) => reading(text, 'text'),
    words: (/** @type {string} */ text, { start = false, part = false } = {}) => reading(text, start ? 'start' : part ? 'part' : 'words'),
    escape: (/** @type {string} */ text) => escapeRegExp(notBlank(text).trim()),
  };
}

/** @param {Locator} locator @param {number} timeout @returns {Promise<string>} */
async function read(locator, timeout) {
  const verdict = await askUntil(timeout, async () => {
    const { text, count } = await callOn(locator, 'read', partsOf(selectorOf(locator)));
    const reason = count === 0 ? 'no element matches' : count === 1 ? 'it shows no text or value' : `${count} elements match, and one is needed`;
    return { ok: text !== '', final: count > 1, received: text, reason };
  });
  if (!verdict.ok) throw new Error(`ui.read(${locator}): ${verdict.reason}`);
  return verdict.received ?? '';
}

// Checking.

/** @param {MatcherState} state @param {string} name @param {unknown} subject @param {Verdict} verdict */
function matcherResult({ isNot }, name, subject, { ok, expected, received, reason }) {
  const call = `expect(${isPage(subject) ? 'page' : subject}).${isNot ? 'not.' : ''}${name}() failed${reason ? `: ${reason}` : ''}`;
  const message = expected === undefined ? call : `${call}\n\nExpected: ${isNot ? 'not ' : ''}${expected}\nReceived: ${received}`;
  return { name, pass: ok !== isNot, message: () => message };
}

/** @param {any} subject @returns {subject is Page} */
const isPage = (subject) => typeof subject?.mainFrame === 'function';

/** @param {unknown} value */
const isOptions = (value) => !!value && typeof value === 'object' && !Array.isArray(value) && !(value instanceof RegExp);

function seeingMatchers() {
  /** @param {string} method */
  const matcher = (method) =>
    /** @this {MatcherState} @param {Page | Locator} subject @param {...any} given */
    async function (subject, ...given) {
      const { timeout = this.timeout, ...options } = isOptions(given.at(-1)) ? given.pop() : {};
      const args = given.filter((arg) => arg !== undefined);
      if (method !== 'toRead' && method !== 'toBeSorted') args.flat().filter((arg) => typeof arg === 'string').forEach(notBlank);
      const check = { method, args: forPage(args), options, not: this.isNot };
      const verdict = await askUntil(timeout, async () => {
        const { holds, doubt, ambiguous, expected, received } = await (isPage(subject) ? judgeFrame(subject.mainFrame(), check) : judgeElements(subject, check));
        return { ok: holds !== this.isNot && !doubt, final: ambiguous, expected, received, reason: doubt };
      });
      return matcherResult(this, method, subject, verdict);
    };
  return Object.fromEntries(WORD_MATCHER_NAMES.map((method) => [method, matcher(method)]));
}

/** @param {Locator} locator @param {Omit<WordCheck, 'find'>} check @returns {Promise<WordSighting>} */
async function judgeElements(locator, check) {
  const selector = selectorOf(locator);
  const judge = () => callOn(locator, 'judge', check, partsOf(selector));
  const sighting = await judge();
  if (!sighting.mayLack) return sighting;
  // The words find only what is shown, so a second search, with the ui-soon engine, finds what is still fading in.
  await callOn(locator.page().locator(selector.replaceAll('ui={', 'ui-soon={')), 'expectSoon');
  return judge();
}

/**
 * Judges a check on a frame. For toShow, the text of its visible child frames counts too.
 * @param {Frame} frame @param {Omit<WordCheck, 'find'>} check @returns {Promise<WordSighting>}
 */
async function judgeFrame(frame, check) {
  const own = await callOn(frame.locator(':root'), 'judge', check, null);
  const settles = (/** @type {WordSighting} */ { holds, doubt }) => (check.not ? holds || !!doubt : holds && !doubt);
  if (check.method !== 'toShow' || settles(own)) return own;
  for (const child of frame.childFrames()) {
    const inner = await judgeIfInSight(child, { ...check, options: { inFrame: true } }).catch((error) => {
      if (check.not || !isPageInTransit(error)) throw error;
    });
    if (inner && settles(inner)) return inner;
  }
  return own;
}

/** @param {Frame} frame @param {Omit<WordCheck, 'find'>} check */
async function judgeIfInSight(frame, check) {
  const element = await frame.frameElement();
  const inSight = await element.evaluate((el, name) => /** @type {any} */ (globalThis)[name]?.isFrameInSight([el]), PAGE_GLOBAL);
  await element.dispose();
  return inSight ? judgeFrame(frame, check) : undefined;
}

// Requests, messages and exceptions.

/** @typedef {{ page: () => Page | null, record: any }} KeptRecord */

/** @type {WeakMap<object, Record<string, KeptRecord[]>>} Playwright itself keeps only the latest of each. */
const keptRecords = new WeakMap();

/** @param {import('@playwright/test').BrowserContext} context */
function keepRecords(context) {
  if (keptRecords.has(context)) return;
  /** @type {Record<string, KeptRecord[]>} */
  const kept = { requests: [], consoleMessages: [], pageErrors: [] };
  keptRecords.set(context, kept);
  context.on('request', (record) => kept.requests.push({ record, page: () => pageOfRequest(record) }));
  context.on('console', (record) => kept.consoleMessages.push({ record, page: () => record.page() }));
  context.on('weberror', (thrown) => kept.pageErrors.push({ record: thrown.error(), page: () => thrown.page() }));
}

/** @param {import('@playwright/test').Request} request */
function pageOfRequest(request) {
  try {
    return request.frame().page();
  } catch {
    return null; // it is a service worker's, or that of a popup which has no frame yet
  }
}

/** @param {any} record */
function describeRecord(record) {
  if (record instanceof Error) return record.message;
  return record.method ? `${record.method()} ${record.url()} ${record.existingResponse()?.status() ?? ''}`.trim() : `${record.type()} ${record.text()}`;
}

function activityMatchers() {
  /** @param {string} name @param {ReturnType<typeof recordMatchers>['toHaveSent']} word */
  const matcher = (name, { source, judge }) =>
    /** @this {MatcherState} @param {Page} page @param {WantedRecords & { timeout?: number }} [given] */
    async function (page, given = {}) {
      const { timeout = this.timeout, ...wanted } = given;
      const kept = keptRecords.get(page.context())?.[source];
      if (!kept) throw new Error(`${name} needs the page's records: call uiOf(page) before it loads anything`);
      const verdict = await askUntil(timeout, async () => {
        await page.evaluate('0').catch(() => {}); // what the page has reported by now arrives before the answer
        const { holds, found } = judge(kept.filter((each) => each.page() === page).map((each) => each.record), wanted, this.isNot);
        const expected = JSON.stringify(wanted, (_, value) => (value instanceof RegExp ? String(value) : value));
        return { ok: holds !== this.isNot, final: this.isNot && wanted.times === undefined, expected, received: JSON.stringify(found.slice(-10).map(describeRecord)) };
      });
      return matcherResult(this, name, page, verdict);
    };
  return Object.fromEntries(Object.entries(recordMatchers(URL)).map(([name, word]) => [name, matcher(name, word)]));
}

// Acting.

/** @param {Page} page @param {any} expect @param {number} expectTimeout */
function actingWords(page, expect, expectTimeout) {
  const kit = {
    expect,
    pause,
    timeouts: { expect: expectTimeout, late: Math.min(expectTimeout, 2000) },
    /** @param {Locator} locator @param {string} name @param {...unknown} args */
    inspect: (locator, name, ...args) => callOn(locator, 'readWidget', name, args),
    /** @param {Locator} locator @param {string} name @param {string} [text] */
    part: (locator, name, text) => locator.locator(selectorFor('part', undefined, { name, text })),
  };
  return Object.fromEntries(Object.entries(ACTING_WORDS).map(([name, word]) => [
    name,
    (/** @type {any[]} */ ...args) => {
      /** @param {{ reason: string, expected?: string, received?: string, hints?: string[] }} failure */
      const failure = ({ reason, expected, received, hints = [] }) =>
        new Error([`ui.${name}(${args[0] ?? ''}): ${reason}`, expected && `Expected: ${expected}`, received && `Received: ${received}`, ...hints].filter(Boolean).join('\n'));
      return /** @type {Function} */ (word)({ ...kit, page: args[0]?.page() ?? page, failure }, ...args);
    },
  ]));
}
