// The choices of locators that only new code needs: for what is clicked by its words, and for
// several elements. They build on find/choose.js, which every page is sent.

/**
 * A locator whose click reaches el. Its words do, and they outlast classes and positions.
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

/**
 * A locator that finds, of what is visible under roots, just these elements, and does not go by their text.
 * @param {Element[]} elements
 * @param {SearchRoot[]} roots
 * @param {(el: Element) => string | undefined} [selectorOf] what the caller knows each by, to be tried early
 */
function chooseForAll(elements, roots, selectorOf = () => '') {
  const [first] = elements;
  if (!first) return null;
  const selectors = elements.map((el) => selectorOf(el) ?? '');
  const { telling, plain } = handlesOf(first, false);
  const classes = (attrOf(first, 'class')?.split(/\s+/) ?? []).filter((name) => isQuotable(name) && !STATE_CLASS.test(name));
  const handles = [
    ...telling.filter(([part]) => part.kind === 'testid'),
    ...[...selectors, [...new Set(selectors)].filter(Boolean).join(', ')].filter(Boolean).slice(-20).map(cssHandle),
    ...telling,
    ...plain.filter(([part]) => part.value?.startsWith('.') || listHas('alert article listitem', part.value ?? '')),
    cssHandle([tagOf(first), ...classes].map((name) => CSS.escape(name)).join('.')),
  ];
  const parent = parentOf(first);
  if (elements.length === 1) handles.push(chooseLocator(first, false));
  else if (parent) handles.push([...chooseLocator(parent, false), ...cssHandle(`:scope > ${CSS.escape(tagOf(first))}`)]);
  return handles.find((handle) => showsOnly(handle, roots, elements)) ?? null;
}

/**
 * Whether parts find the elements, and nothing else that is visible under roots.
 * @param {LocatorPart[]} parts
 * @param {SearchRoot[]} roots
 * @param {Element[]} elements
 */
function showsOnly(parts, roots, elements) {
  const found = new Set(roots.flatMap((root) => foundBy(parts, root)).filter(isVisible));
  return elements.every((el) => found.delete(el)) && found.size === 0;
}

/** Whether the page's author gave el a test id, or an id that no other component reuses. @param {Element} el */
function hasAuthoredHandle(el) {
  if (testIdOf(el)) return true;
  const id = attrOf(el, 'id');
  if (id === null || !looksHandWritten(id) || listHas('app root', id)) return false;
  return oncePerPass(countAttributeWords, 'id').get(id) === 1;
}
