// The parts of a page that scroll, for the built-in resolver.

/**
 * Returns a locator for what scrolls a list: something in it or around it. It is empty for the list itself, and null for the page.
 * @param {Question} q
 */
function inspectScrollerOf(q) {
  const el = probeOne(q);
  const scroller = [...withDescendants(el), ...selfAndAncestors(el).filter((above) => treeOf(above) === treeOf(el))].find(scrollsByItself);
  if (!scroller) return null;
  return scroller === el ? [] : chooseLocator(scroller, false);
}

/** Lists what can be scrolled, each with a point for the wheel. The page itself has no locator. */
function inspectScrollers() {
  return scrollersOfPage().map((el) => ({ locator: el === document.documentElement ? undefined : chooseLocator(el, false), ...spotOnScroller(el) }));
}

/** Whether el is a long list that a script keeps room for, and fills only where it is scrolled to. @param {Element} el */
function drawsOnlyRowsInView(el) {
  if (attrOf(el, 'aria-rowcount') && canvasOf(el)) return Number(attrOf(el, 'aria-rowcount')) > gridOf(el).rows.length;
  const isSized = (/** @type {Element | null} */ part) => !!part && /(^|[\s;])(height|flex-basis|padding(-top|-bottom)?):[^;]*\d{3}(\.\d+)?px/.test(attrOf(part, 'style') ?? '');
  const isSpacer = (/** @type {Element | null} */ part) => !!part && [part, part.firstElementChild].some(isSized) && !fullText(part);
  if (!isSized(el) && !(el.childElementCount > 3 && [el.firstElementChild, el.lastElementChild].some(isSpacer))) return false;
  const { height } = boxOf(el);
  const inSight = areaUncut(el);
  if (height < Math.min(inSight.bottom - inSight.top, innerHeight) + 100) return false;
  const rows = outermostOf(selectDrawn(el, '*').filter((part) => isShown(part) && isItem(part) && fullText(part).trim())).map(boxOf);
  return rows.length > 3 && height - (Math.max(...rows.map(({ bottom }) => bottom)) - Math.min(...rows.map(({ top }) => top))) > 2 * rows[0].height + 40;
}
