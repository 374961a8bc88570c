// What the words that act have in common. They are step code, so the same source runs here and under Playwright.

/** @typedef {import('@playwright/test').Locator} Locator */

/**
 * What a word is given by whoever runs it.
 * @typedef {object} Kit
 * @property {import('@playwright/test').Page} page
 * @property {(subject: Locator) => any} expect
 * @property {{ expect: number, late: number }} timeouts In ms: for an effect to show, and for what may never come.
 * @property {(ms: number, left?: number) => Promise<boolean | void>} pause It may give true if nothing could change the page in the ms that are left.
 * @property {(locator: Locator, name: string, ...args: unknown[]) => Promise<any>} inspect Asks one of the page's WIDGET_READS, without waiting.
 * @property {(locator: Locator, name: string, text?: string) => Locator} part Finds one of the page's WIDGET_PARTS.
 * @property {(failure: WordFailure) => Error} failure
 * @property {(options: object) => boolean} [learn] While a step is written, takes options that the saved word needs.
 */

/**
 * @typedef {object} WordFailure
 * @property {string} reason
 * @property {string} [expected]
 * @property {string} [received]
 * @property {string[]} [hints]
 * @property {boolean} [missing] What the word was to work on is not there.
 * @property {boolean} [made] The input was made in full, and only its effect is lacking.
 * @property {object} [retryWith] Options for another way, which is tried only while a step is written.
 */

/** @typedef {{ timeout?: number, verify?: boolean }} WordOptions */

const ACTING_WORDS = {
  type: typeWord,
  leave: leaveWord,
  uncover: uncoverWord,
  choose: chooseWord,
  remove: removeWord,
  setDate: setDateWord,
  setNumber: setNumberWord,
  tick: tickWord,
  expand: expandWord,
  sort: sortWord,
  drag: dragWord,
  scrollTo: scrollToWord,
};

/**
 * Looks until the answer is good or the time is up, and returns the last answer.
 * @template T
 * @param {Kit} kit
 * @param {number} ms
 * @param {() => Promise<T>} look
 * @param {(answer: T) => unknown} [good]
 */
async function lookUntil(kit, ms, look, good = (answer) => answer) {
  const deadline = Date.now() + ms;
  for (let pause = 10, rested = false; ; pause = Math.min(pause * 2, 80)) {
    const late = rested || Date.now() >= deadline;
    const answer = await look();
    if (late || good(answer)) return answer;
    rested = !!(await kit.pause(pause, deadline - Date.now()));
  }
}

/**
 * The root element of the page or the frame that a locator looks in, whether or not it finds anything.
 * @param {Kit} kit
 * @param {Locator} locator
 */
function documentOf({ page }, locator) {
  return locator.or(page.locator('html')).first();
}

/**
 * Waits for a widget and returns the result of `read` on it. The page remembers the widget for the reads that follow.
 * @param {Kit} kit
 * @param {Locator} field
 * @param {WordOptions} options
 * @param {string} read
 * @param {...unknown} args
 */
async function takeWidget(kit, field, { timeout }, read, ...args) {
  for (;;) {
    const widget = await kit.inspect(field, read, ...args);
    if (widget) return widget;
    await field.waitFor({ state: 'attached', timeout });
  }
}

/**
 * Repeats a read of the page until it says that the input was `kept`, and returns its last answer.
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} read
 * @param {...unknown} args
 */
function awaitKept(kit, field, read, ...args) {
  return lookUntil(kit, kit.timeouts.expect, () => kit.inspect(field, read, ...args), (answer) => answer.kept || (answer.gone && kit.learn));
}

/**
 * Asks whether a popup is still open after a pick. That may have closed the whole tab.
 * @param {Kit} kit
 * @param {Locator} root
 * @param {string} read
 */
function lookAgain(kit, root, read) {
  return kit.inspect(root, read).catch(() => ({ open: false }));
}

/**
 * The failure of an input whose effect does not show.
 * @param {Kit} kit
 * @param {string} reason
 * @param {unknown} wanted
 * @param {{ shown?: unknown, gone?: boolean }} answer
 * @param {object} [retryWith]
 */
function lostInput(kit, reason, wanted, { shown, gone }, retryWith) {
  const received = gone ? 'nothing, as the element has left the page' : shown === undefined ? 'something else, which is not shown' : asCode(shown);
  return kit.failure({ reason, expected: asCode(wanted), received, made: true, retryWith });
}

/** @param {unknown} value @returns {string} */
function asCode(value) {
  if (Array.isArray(value)) return value.length === 1 ? asCode(value[0]) : `[${value.map(asCode).join(', ')}]`;
  return typeof value === 'string' ? `'${JSON.stringify(value.slice(0, 300)).slice(1, -1).replace(/\\"/g, '"')}'` : JSON.stringify(value);
}

/**
 * Puts text in place of what the field with the focus has.
 * @param {Kit} kit
 * @param {string} text
 */
async function retype({ page }, text) {
  await page.keyboard.press('ControlOrMeta+a');
  await (text ? page.keyboard.type(text) : page.keyboard.press('Backspace'));
}
