// The choices of locators that only new code needs: for what is clicked by its words, for several
// elements, and for the parts of a widget. They build on find/choose.js, which every page is sent.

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

/** @type {LocatorPart} */
const WHILE_VISIBLE = { kind: 'filter', visible: true };

/**
 * The selector that leads from one element to another, or '' if none does. By it,
 * code reaches the parts of a widget from the one part that has a name.
 * @param {Element} from
 * @param {Element} to
 */
function pathBetween(from, to) {
  const steps = [];
  let at = from;
  while (at.parentElement && !liesIn(to, at) && (at.parentElement === to || !liesIn(to, at.parentElement))) {
    steps.push('..');
    at = at.parentElement;
  }
  if (!liesIn(to, at)) {
    // Rows come and go, so a neighbour is counted from the element and not from the top.
    const siblings = childElementsOf(/** @type {Element} */ (at.parentNode));
    const sibling = siblings.find((el) => liesIn(to, el));
    if (!sibling) return '';
    const [i, j] = [siblings.indexOf(at), siblings.indexOf(sibling)];
    const passed = (i < j ? siblings.slice(i + 1, j + 1) : siblings.slice(j, i)).filter((el) => el.localName === sibling.localName);
    steps.push(`${i < j ? 'following' : 'preceding'}-sibling::${sibling.localName}[${passed.length}]`);
    at = sibling;
  }
  const there = `xpath=${steps.join('/') || '.'}`;
  if (at === to) return there;
  const down = pathDown(at, to);
  return down && (steps.length ? `${there} >> ${down}` : down);
}

/** @param {Element} root @param {Element} el */
function pathDown(root, el) {
  const selectors = widgetSelectorsOf(el);
  const alone = selectors.find((css) => findsOnly(cssHandle(css), root, el));
  if (alone) return alone;
  // XPath cannot enter a shadow tree.
  if (treeOf(el) !== treeOf(root)) {
    const first = selectors.find((css) => foundBy(cssHandle(css), root)[0] === el);
    return first ? `${first} >> nth=0` : '';
  }
  const steps = selfAndAncestors(el, root).map((at) => {
    const siblings = childElementsOf(/** @type {Element} */ (parentOf(at)));
    return siblings.length > 1 ? `*[${siblings.indexOf(at) + 1}]` : '*';
  });
  return `xpath=./${steps.reverse().join('/')}`;
}

/**
 * Whether parts find the elements, and nothing else that is visible under roots.
 * @param {LocatorPart[]} parts
 * @param {SearchRoot[]} roots
 * @param {Element[]} elements
 * @param {(el: Element) => boolean} [mayAlsoFind]
 */
function showsOnly(parts, roots, elements, mayAlsoFind = () => false) {
  const found = new Set(roots.flatMap((root) => foundBy(parts, root)).filter(isVisible));
  return elements.every((el) => found.delete(el)) && [...found].every(mayAlsoFind);
}

/** Whether the page's author gave el a test id, or an id that no other component reuses. @param {Element} el */
function hasAuthoredHandle(el) {
  if (testIdOf(el)) return true;
  const id = attrOf(el, 'id');
  if (id === null || !looksHandWritten(id) || listHas('app root', id)) return false;
  return oncePerPass(countAttributeWords, 'id').get(id) === 1;
}

/** The selectors for a part of a widget, best first. Its text and its id are another each time that it opens. @param {Element} el */
function widgetSelectorsOf(el) {
  const attributes = ['role', 'contenteditable', 'aria-label', 'title', 'data-action', 'slot'].flatMap((name) => {
    const value = attrOf(el, name) ?? '';
    return /^[a-z][a-z -]*$/i.test(value) && !MONTH_NAME.test(value) ? [`[${name}="${value}"]`] : [];
  });
  const tag = matchesCSS(el, 'div, span') ? [] : [CSS.escape(tagOf(el))];
  return [...attributes, ...tag, ...stableClassesOf(el).map((name) => `.${name}`)];
}
