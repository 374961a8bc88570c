// The choices of locators that only new code needs: for what is clicked by its words.
// They build on find/choose.js, which every page is sent.

/**
 * A locator for clicking el. It prefers el's text, which outlasts classes and positions.
 * @param {Element} el
 * @param {string | undefined} text its first words
 */
function chooseByWords(el, text) {
  if (!isQuotable(text) || hasAuthoredHandle(el) || el instanceof HTMLLabelElement) return chooseLocator(el);
  /** @param {boolean} exact */
  const byText = (exact) => [{ kind: 'text', text: { text }, exact }];
  for (const parts of [byText(false), byText(true)]) {
    const [found, another] = foundBy(parts, document);
    if (found && !another && Node.prototype.contains.call(el, found) && isVisible(found)) return parts;
  }
  /** @param {LocatorPart[]} parts */
  const byPosition = (parts) => parts.some((part) => part.kind === 'nth');
  const own = chooseLocator(el);
  const words = byPosition(own) && foundBy(byText(true), el).find(isVisible);
  // The words stand elsewhere too, but perhaps only once in a container that can be named.
  const scoped = words ? chooseLocator(words) : own;
  return byPosition(scoped) ? own : scoped;
}

/** Whether the page's author gave el a test id, or an id that no other component reuses. @param {Element} el */
function hasAuthoredHandle(el) {
  if (testIdOf(el)) return true;
  const id = attrOf(el, 'id');
  if (id === null || !looksHandWritten(id) || listHas('app root', id)) return false;
  return oncePerPass(countAttributeWords, 'id').get(id) === 1;
}
