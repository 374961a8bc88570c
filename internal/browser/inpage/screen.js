// What the screen shows of the document.

/**
 * Returns what a screenshot of the viewport shows, and the whole document, both as getBoundingClientRect would.
 * @param {boolean} mobile A phone shows only a part of a page that is wider than its screen.
 * @param {boolean} leftOfStart The browser can take what overflows to the left, in a page that begins at the right.
 * @returns {{ viewport: Area, document: Area }}
 */
function screenAreas(mobile, leftOfStart) {
  const seen = mobile && visualViewport ? visualViewport : { offsetLeft: 0, offsetTop: 0, width: innerWidth, height: innerHeight };
  const viewport = { left: seen.offsetLeft, top: seen.offsetTop, right: seen.offsetLeft + seen.width, bottom: seen.offsetTop + seen.height };
  const root = document.scrollingElement ?? document.documentElement;
  if (!root) return { viewport, document: viewport };
  const { direction, writingMode } = getComputedStyle(document.body ?? root);
  const growsLeft = writingMode.endsWith('-rl') || (writingMode === 'horizontal-tb' && direction === 'rtl');
  const overflow = growsLeft ? root.scrollWidth - root.clientWidth : 0;
  const left = -scrollX - (leftOfStart ? overflow : 0);
  return { viewport, document: { left, top: -scrollY, right: root.scrollWidth - overflow - scrollX, bottom: root.scrollHeight - scrollY } };
}

/**
 * Returns the viewport's size and each pane's scroll position. A screenshot depends on them, but the ledger may miss a change.
 * It is empty for a page with a canvas, on which an observer's callback may draw unseen.
 */
function screenMark() {
  return inOnePass(() => {
    const all = selectDrawn(document, '*');
    if (all.some((el) => el instanceof HTMLCanvasElement)) return '';
    const scrolled = all.flatMap((el, i) => (el.scrollLeft || el.scrollTop ? [i, el.scrollLeft, el.scrollTop] : []));
    return [innerWidth, innerHeight, visualViewport?.pageLeft, visualViewport?.pageTop, ...scrolled].join();
  });
}

/** @type {Map<number, ScrollToOptions>} Where the page was before each picture that is being taken. */
const screenRewound = new Map();

/** Hides from the page the resize events that Chromium causes while it takes a screenshot of more than the viewport. */
function screenListen() {
  addEventListener('resize', (event) => screenRewound.size > 0 && event.stopImmediatePropagation(), true);
  pictureListen(window);
}

/**
 * Prepares for a picture of more than the viewport. That begins at the top, so that a fixed header lies where it belongs.
 * @param {number} token
 */
function screenRewind(token) {
  screenRewound.set(token, { left: scrollX, top: scrollY, behavior: 'instant' });
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
}

/** @param {number} token */
function screenRestore(token) {
  const place = screenRewound.get(token);
  screenRewound.delete(token);
  if (place) scrollTo(place);
}

let screenRedraw = { token: 0, done: false };

/**
 * Reports whether the page has been drawn since the first call with this token.
 * @param {number} token
 */
function screenRedrawn(token) {
  if (screenRedraw.token !== token) {
    screenRedraw = { token, done: false };
    const redraw = screenRedraw;
    // The first frame may have begun before the call.
    requestAnimationFrame(() => requestAnimationFrame(() => (redraw.done = true)));
  }
  return screenRedraw.done;
}
