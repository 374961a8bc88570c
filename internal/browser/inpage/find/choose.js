// Choosing a locator for an element: one that finds it alone, and is likely to find it
// again tomorrow. The snapshot, the hints of a failure, the built-in resolver and the
// effect writer all ask here. A locator leaves the page as data, and Go prints it.

/** How many levels up a container is looked for. Each costs a few searches of the page. */
const FURTHEST_CONTAINER = 30;

/**
 * A locator that finds el alone. It tries what identifies el itself, then the
 * same inside an ancestor that can be identified, and only then its position.
 * @param {Element} el
 * @param {boolean} [byText] false for text that is to be read or checked, which must not be found by what it says now
 * @param {LocatorPart[][]} [preferred] handles to try before its own
 * @returns {LocatorPart[]}
 */
function chooseLocator(el, byText = true, preferred = []) {
  const { telling, plain } = handlesOf(el, byText);
  const alone = [...preferred, ...telling].find((handle) => findsOnly(handle, document, el));
  if (alone) return alone;

  const handles = [...telling, ...plain];
  /** @type {{scope: LocatorPart[], root: SearchRoot} | undefined} */
  let nearest;
  for (let above = parentOf(el), level = 0; above && tagOf(above) !== 'body' && level++ < FURTHEST_CONTAINER; above = parentOf(above)) {
    const root = above;
    const inside = handles.find((handle) => findsOnly(handle, root, el));
    // What is ambiguous here is ambiguous further up too.
    if (!inside && nearest) break;
    // A unique class or caption needs no container, except in a row or list item, where later rows may repeat it.
    const standsAlone = /^[.:]/.test(inside?.[0].value ?? '') && !closestAcross(el, 'tr,li,[role=row]');
    if (inside && standsAlone && findsOnly(inside, document, el)) return inside;
    const scope = containerParts(root, el);
    if (scope && inside) return [...scope, ...inside];
    if (scope) nearest ??= { scope, root };
  }
  const unique = plain.find((handle) => findsOnly(handle, document, el));
  if (unique) return unique;

  const { scope, root } = nearest ?? { scope: [], root: document };
  for (const handle of handles) {
    const index = foundBy(handle, root).indexOf(el);
    if (index >= 0) return [...scope, ...handle, { kind: 'nth', index }];
  }
  // Only an element that has left the document gets here.
  return plain[plain.length - 1];
}

/**
 * A locator for an ancestor of el that does not rest on position or on el's own text, or null.
 * @param {Element} container
 * @param {Element | null} el
 * @returns {LocatorPart[] | null}
 */
function containerParts(container, el) {
  const { telling, plain } = handlesOf(container, false);
  const role = roleOf(container);
  const landmark = listHas('alertdialog banner complementary contentinfo dialog main navigation search table', role);
  const named = [...telling, ...(landmark ? plain.slice(0, 1) : [])].find((h) => findsOnly(h, document, container));
  if (named) return named;

  // A row, an item or a card is known by a piece of its text.
  const kinds = plain
    .filter(([part]) => part.kind === 'role' || !/^(div|span|:.*)$/.test(part.value ?? ''))
    .slice(0, 2);
  if (listHas('cell gridcell list rowgroup table', role)) return null;
  const keys = keyTextsOf(container, el);
  const word = role === 'row' ? 'row' : isItem(container) ? 'item' : '';
  const worded = word && keys.map(({ text }) => wordHandle(word, text)).find((handle) => findsOnly(handle, document, container));
  if (worded) return worded;
  for (const { text, depth } of keys) {
    /** @type {LocatorPart[][]} */
    const handles = kinds.map((kind) => [...kind, { kind: 'filter', hasText: { text } }]);
    // "Order 1" is also part of "Order 12".
    const exactly = { kind: 'text', text: { text }, exact: true };
    if (kinds.length) handles.push([...kinds[0], { kind: 'filter', has: [exactly] }]);
    else if (depth > 0 && depth < 4) handles.push(cssHandle(`${CSS.escape(tagOf(container))}:has(${'> * '.repeat(depth - 1)}> :text-is(${quoteJS(text, '"')}))`));
    if (kinds.length && /\w$/.test(text)) {
      const hasText = { text: `${text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}\\b`, regexp: true };
      handles.push([...kinds[0], { kind: 'filter', hasText }]);
    }
    const handle = handles.find((each) => findsOnly(each, document, container));
    if (handle) return handle;
  }
  return null;
}

/**
 * The first few pieces of text in container that lie outside el, words before figures.
 * @param {Element} container
 * @param {Element | null} el
 */
function keyTextsOf(container, el) {
  /** @type {{text: string, depth: number}[]} */
  const texts = [];
  let triesLeft = 200;
  /** @param {Node} node @param {number} depth of the element that holds node */
  const visit = (node, depth) => {
    if (node instanceof Text) {
      const text = foldSpace(node.data);
      if (text.length > 1 && isQuotable(text)) texts.push({ text, depth });
    } else if (node instanceof Element && node !== el && !holdsNoText(node) && !oncePerPass(isUndisplayed, node) && !isLigature(node)) {
      for (const child of oncePerPass(drawnChildrenOf, node)) {
        if (texts.length === 3 || triesLeft-- < 0) return;
        visit(child, depth + 1);
      }
    }
  };
  visit(container, -1);
  return texts.sort((a, b) => Number(/\p{L}/u.test(b.text)) - Number(/\p{L}/u.test(a.text)));
}

/** A locator that enters a frame. @param {Element} frame */
function chooseFrame(frame) {
  return [...chooseLocator(frame), { kind: 'frame' }];
}

/** @param {LocatorPart[]} parts @param {SearchRoot} root @param {Element} el */
function findsOnly(parts, root, el) {
  const found = foundBy(parts, root);
  return found.length === 1 && found[0] === el;
}

/** A snapshot asks the same questions for every row of a table, so the answers are kept. @param {LocatorPart[]} parts @param {SearchRoot} root @returns {Element[]} */
function foundBy(parts, root) {
  const last = parts[parts.length - 1];
  const answers = oncePerPass(newAnswerTable, root);
  const key = JSON.stringify(parts);
  let found = answers.get(key);
  if (found) return found;
  if (last.kind === 'role' && last.text && parts.length === 1) {
    const { text } = last.text;
    const lower = text.toLowerCase();
    const named = oncePerPass(namesOfAll, foundBy([{ kind: 'role', value: last.value }], root));
    found = named.filter((each) => (last.exact ? each.name === text : each.lower.includes(lower))).map(({ el }) => el);
  } else if (last.has) {
    // One search of the page, rather than one in each row.
    const holders = new Set();
    for (const match of foundBy(last.has, root)) {
      for (let el = last.has[0].kind === 'text' ? match : parentOf(match); el && !holders.has(el); el = parentOf(el))
        holders.add(el);
    }
    found = foundBy(parts.slice(0, -1), root).filter((el) => holders.has(el));
  } else if (last.kind === 'filter') {
    const tests = compileFilter(last);
    found = foundBy(parts.slice(0, -1), root).filter((el) => tests.every((test) => test(el)));
  } else {
    found = queryAll(parts, root);
  }
  answers.set(key, found);
  return found;
}

/** @returns {Map<string, Element[]>} */
function newAnswerTable() {
  return new Map();
}

/** @param {Element[]} elements */
function namesOfAll(elements) {
  return elements.map((el) => {
    const name = oncePerPass(nameIfShown, el);
    return { el, name, lower: name.toLowerCase() };
  });
}
