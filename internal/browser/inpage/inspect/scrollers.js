// The parts of a page that scroll.

/** Whether el is tall enough for a list, and holds more than it shows. @param {Element} el */
function overflows(el) {
  return el.clientHeight > 40 && el.scrollHeight > el.clientHeight + 8;
}

/** @param {Element} el */
function scrollsByItself(el) {
  return overflows(el) && /auto|scroll/.test(styleOf(el).overflowY) && isSeen(el) && !matchesCSS(el, 'html, body, textarea, select');
}

/**
 * Returns the way to what scrolls a list: itself, something in it, or something around it. Null is the page.
 * @param {Question} q
 */
function inspectScrollerOf(q) {
  const el = probeOne(q);
  const scroller = [...withDescendants(el), ...selfAndAncestors(el).filter((above) => treeOf(above) === treeOf(el))].find(scrollsByItself);
  if (!scroller) return null;
  return scroller === el ? '' : pathBetween(el, scroller);
}

/** Lists what can be scrolled, the longest first. The page itself has no locator. */
function inspectScrollers() {
  const room = (/** @type {Element} */ el) => el.scrollHeight - el.clientHeight;
  const inner = selectDeep(document, '*').filter(scrollsByItself);
  const all = inner.sort((a, b) => room(b) - room(a)).slice(0, 4).map((el) => {
    const { left, top, width, height } = el.getBoundingClientRect();
    return { locator: choosePopup(el), height: el.clientHeight, x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
  });
  if (room(document.scrollingElement ?? document.documentElement) <= 0 && room(document.body) <= 0) return all;
  // The wheel must turn over nothing that scrolls by itself.
  const spots = [0.5, 0.98, 0.02].flatMap((x) => [0.5, 0.95, 0.05].map((y) => ({ x: Math.round(innerWidth * x), y: Math.round(innerHeight * y) })));
  const free = spots.find((spot) => !inner.some((el) => liesIn(hitAt(spot), el))) ?? spots[0];
  return [...all, { height: innerHeight, ...free }];
}
