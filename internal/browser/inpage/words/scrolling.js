// The parts of a page that scroll.

/** @type {Element[]} What a search goes through. The root element stands for the page. */
let notedScrollers = [];

/** Whether el is tall enough for a list, and holds more than it shows. @param {Element} el */
function overflows(el) {
  return el.clientHeight > 40 && el.scrollHeight > el.clientHeight + 8;
}

/** @param {Element} el */
function scrollsByItself(el) {
  return overflows(el) && /auto|scroll/.test(styleOf(el).overflowY) && showsItself(el) && !matchesCSS(el, 'html, body, textarea, select');
}

/** What can be scrolled, the longest first and the page itself last. */
function scrollersOfPage() {
  const room = (/** @type {Element | null} */ el) => (el ? el.scrollHeight - el.clientHeight : 0);
  const inner = selectDrawn(document, '*').filter(scrollsByItself).sort((a, b) => room(b) - room(a)).slice(0, 4);
  return room(document.scrollingElement) > 0 || room(document.body) > 0 ? [...inner, document.documentElement] : inner;
}

/** Returns the height of each thing that can be scrolled, and for the page a point for the wheel. */
function noteScrollers() {
  notedScrollers = scrollersOfPage();
  return notedScrollers.map((el) => ({ height: Math.min(el.clientHeight, innerHeight), spot: el === document.documentElement ? spotOnScroller(el) : null }));
}

/** A point in el at which the wheel turns el, and nothing inside it. @param {Element} el */
function spotOnScroller(el) {
  const isPage = el === document.documentElement;
  const { left, top, right, bottom } = isPage ? areaOfViewport() : areaOverlap(el.getBoundingClientRect(), areaOfViewport());
  const spots = [0.5, 0.98, 0.02].flatMap((x) => [0.5, 0.95, 0.05].map((y) => ({ x: Math.round(left + (right - left) * x), y: Math.round(top + (bottom - top) * y) })));
  return spots.find((spot) => !selfAndAncestors(hitAt(spot), el).some(scrollsByItself)) ?? spots[0];
}

/** A list's texts and scroll position, to tell whether scrolling moved it. @param {Element | undefined} el */
function viewOf(el) {
  const top = el === document.documentElement ? scrollY + (document.body?.scrollTop ?? 0) : el?.scrollTop;
  // A list may draw rows that it cuts off, so these are not only the texts that show.
  return { texts: el instanceof HTMLElement ? (el.innerText || rawTextOf(el)).split('\n').filter(Boolean).slice(-500) : [], top };
}
