// What the built-in resolver asks in order to find a locator for the element that it has chosen.

/**
 * Tries locators in turn.
 * @param {Question} _
 * @param {LocatorPart[][]} locators
 * @param {number[]} keys of elements
 * @param {boolean} orMore A locator may find other elements too.
 * @returns {number} the place of the first that finds just those elements, or -1
 */
function inspectFirstThatFinds(_, locators, keys, orMore) {
  return locators.findIndex((parts) => {
    const found = new Set(queryAll(parts));
    return keys.every((key) => found.has(/** @type {Element} */ (kept(key)))) && (orMore || found.size === keys.length);
  });
}

/**
 * The handles of each element, as handlesOf gives them.
 * @param {Question} _
 * @param {number[]} keys
 * @param {boolean} byText false for text that is to be read or checked, which must not be found by what it says now
 */
function inspectHandles(_, keys, byText) {
  return keys.map(kept).map((el) => {
    if (!el?.isConnected) return {};
    const { telling, plain } = handlesOf(el, byText);
    // A frame's address often holds a token that changes, and a button may have the same title.
    const first = tagOf(el) === 'iframe' ? [...attributeHandles(el, ['title', 'name', 'id']), cssHandle('iframe')] : [];
    return { telling: [...first, ...telling], plain };
  });
}

/** The page's own choice of a locator for an element, which may go by its position. @param {Question} _ @param {number} key */
function inspectLocator(_, key) {
  const el = kept(key);
  return el?.isConnected ? chooseLocator(el, false) : null;
}
