// Locators for elements that the built-in resolver has found by other means.

/** The locator for an element, without its text. @param {Question} q */
function inspectLocator(q) {
  const el = probeOne(q);
  // A frame's address often holds a token of the day, and its title may be a button's too.
  const preferred = tagOf(el) === 'iframe' ? [...attributeHandles(el, ['title', 'name', 'id']), cssHandle('iframe')] : [];
  return chooseLocator(el, false, preferred);
}

/** The locator of a kind, such as "role", that has the whole name of the first element. @param {Question} q @param {string} kind */
function inspectSpelling(q, kind) {
  const [el] = probeAll(q);
  return (el && handlesOf(el, true).telling.find(([part]) => part.kind === kind && part.exact)) ?? null;
}

/** A locator for just the elements at this one, which may be a path from other elements. @param {Question} q */
function inspectLocatorForAll(q) {
  return chooseForAll(probeAll(q), [document]);
}
