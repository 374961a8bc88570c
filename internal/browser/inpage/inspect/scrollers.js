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
