// Choosing a locator for an element: one that finds it alone, and is likely to
// find it again tomorrow.

/** The source of a stable locator that finds only el, to follow `page.`. @param {Element} el */
function suggestLocator(el) {
  return inOnePass(() => locatorSource(suggestParts(el)));
}

/**
 * Tries what identifies el itself, then the same inside an ancestor that can
 * be identified, and only then its position.
 * @param {Element} el
 * @param {boolean} [byText] false for text that is to be read or checked, which must not be found by what it says now
 * @returns {LocatorPart[]}
 */
function suggestParts(el, byText = true) {
  const { telling, plain } = handlesOf(el, byText);
  const alone = telling.find((handle) => findsOnly(handle, document, el));
  if (alone) return alone;

  const handles = [...telling, ...plain];
  /** @type {{scope: LocatorPart[], root: SearchRoot} | undefined} */
  let nearest;
  for (let above = parentOf(el); above && tagOf(above) !== 'body'; above = parentOf(above)) {
    const root = above;
    const inside = handles.find((handle) => findsOnly(handle, root, el));
    // What is ambiguous here is ambiguous further up too.
    if (!inside && nearest) break;
    // A class or caption of its own needs no container, unless more rows may bring more of it.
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

/** @param {LocatorPart[]} parts @param {SearchRoot} root @param {Element} el */
function findsOnly(parts, root, el) {
  const found = foundBy(parts, root);
  return found.length === 1 && found[0] === el;
}

/** Whether text can stand in a locator: short, and free of secrets. @param {string | null | undefined} text @returns {text is string} */
function isQuotable(text) {
  return !!text && !onlyGlyphs(text) && text.length <= 80 && text.isWellFormed() && maskSecrets(text) === text;
}

/** Whether a text is empty but for the private characters of an icon font, which tell a reader nothing. @param {string} text */
function onlyGlyphs(text) {
  return /^[\s\p{Co}]*$/u.test(text);
}

/** Whether an id or class looks chosen by a person, not by a framework or a bundler. @param {string} word */
function looksHandWritten(word) {
  const generated =
    /\d{3}|\d[a-z]+\d|^(css|sc|jss|svelte|emotion|radix|headlessui|ng)-|^(mui|ember|react-\w+|mat-[a-z-]+)-?\d|^_/i;
  return /^[a-z][\w-]*$/i.test(word) && word.length <= 40 && !generated.test(word) && isQuotable(word);
}

/** Classes that tell of a state which a sentence may ask about. */
const STATE_CLASS = /^([\w-]*[-_])?(active|checked|collapsed|completed|current|disabled|done|expanded|invalid|selected)$/i;

/** Classes that tell of another passing state or of layout, not of what a thing is. */
const INCIDENTAL_CLASS =
  /(^|-)(focus(ed)?|hidden|hover|open|show|visible)$|^(is|has|[mp][trblxyse]?|[whd]|bg|col|gap|text|font|flex|grid|items|justify|align|border|rounded|shadow)(-|$)/i;

/** @param {Element} el */
function testIdOf(el) {
  for (const name of findSettings.testIdAttributes) {
    const id = attrOf(el, name);
    if (id) return id;
  }
  return '';
}

/** @param {string} css @returns {LocatorPart[]} */
function cssHandle(css) {
  return [{ kind: 'selector', value: css }];
}

/** @param {string} name */
function isStableClass(name) {
  return looksHandWritten(name) && !STATE_CLASS.test(name) && !INCIDENTAL_CLASS.test(name);
}

/** The classes that may say what el is, the rarest first. @param {Element} el */
function stableClassesOf(el) {
  const list = attrOf(el, 'class');
  return list ? oncePerPass(rankClasses, list) : [];
}

/** @param {string} list */
function rankClasses(list) {
  const counts = oncePerPass(countAttributeWords, 'class');
  // Among equals the shortest wins, since modifiers add to a name.
  return list
    .split(/\s+/)
    .filter(isStableClass)
    .sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || a.length - b.length)
    .slice(0, 4);
}

/** How many elements have each word of an attribute. @param {string} attribute */
function countAttributeWords(attribute) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const el of selectDeep(document, `[${attribute}]`)) {
    for (const word of attrOf(el, attribute)?.split(/\s+/) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/**
 * The ways to find el, best first: those that tell what it is, and those that only tell its kind.
 * @param {Element} el
 * @param {boolean} byText
 */
function handlesOf(el, byText) {
  /** @type {LocatorPart[][]} */
  const telling = [];
  /** @param {string} kind @param {string | null | undefined} text @param {string} [value] */
  const add = (kind, text, value) => {
    if (!isQuotable(text)) return;
    telling.push([{ kind, value, text: { text } }]);
    if (kind !== 'testid') telling.push([{ kind, value, text: { text }, exact: true }]);
  };
  const tag = CSS.escape(tagOf(el));
  const role = isAriaHidden(el) || isPresentational(roleOf(el)) ? '' : roleOf(el);

  add('testid', testIdOf(el));
  if (role && (byText || !listHas(CONTENT_NAMED_ROLES, role))) add('role', oncePerPass(nameIfShown, el), role);
  if (matchesCSS(el, LABELLED_CSS)) add('label', labelTextsOf(el).map(foldSpace)[0]);
  for (const kind of ['placeholder', 'alt', 'title']) add(kind, attrOf(el, kind));
  const id = attrOf(el, 'id') ?? '';
  if (looksHandWritten(id)) telling.push(cssHandle(`#${id}`));
  const oneText = childElementsOf(el).filter((child) => fullText(child).trim()).length < 2;
  if (byText && oneText && !listHas('select textarea', tag)) add('text', foldSpace(fullText(el)));
  if (byText && el instanceof HTMLLabelElement && el.control) {
    // A web component's label holds a slot, and the words are its host's.
    const tree = treeOf(el);
    const holder = tree instanceof ShadowRoot && !fullText(el).trim() ? tree.host : el;
    const hasText = { text: foldSpace(fullText(holder)) };
    const labelled = [...cssHandle(CSS.escape(tagOf(holder))), { kind: 'filter', hasText }];
    if (isQuotable(hasText.text)) telling.push(holder === el ? labelled : [...labelled, ...cssHandle('label')]);
  }
  telling.push(...attributeHandles(el, ['name', 'data-test', 'data-test-id', 'data-cy', 'data-qa', 'data-action']));
  if (role && byText && listHas('button link', role)) telling.push(...iconHandles(el, role));

  const plain = stableClassesOf(el).map((name) => cssHandle(`.${name}`));
  if (role) plain.unshift([{ kind: 'role', value: role }]);
  if (el instanceof HTMLInputElement && attrOf(el, 'type')) plain.push(cssHandle(`input[type=${el.type}]`));
  plain.push(...attributeHandles(el, ['href', 'src']));
  if (role && byText && !oncePerPass(nameIfShown, el) && listHas(CONTENT_NAMED_ROLES, role)) {
    plain.push([{ kind: 'role', value: role, text: { text: '' }, exact: true }]);
  }
  // A value or a bare field usually follows the words that explain it.
  const before = nativeDOM.previousElement.call(el);
  const caption = before && !childElementsOf(before).length ? foldSpace(fullText(before)) : '';
  if (isQuotable(caption) && /^\P{N}*\p{L}\P{N}*$/u.test(caption)) {
    plain.push(cssHandle(`:text-is(${quoteJS(caption, '"')}) + ${tag}`));
  }
  plain.push(cssHandle(tag));
  return { telling, plain };
}

/** @param {Element} el @param {string[]} names */
function attributeHandles(el, names) {
  return names.flatMap((name) => {
    const value = attrOf(el, name);
    // A full URL would tie the locator to today's port.
    if (!isQuotable(value) || value === '#' || value.includes('//')) return [];
    const css = `${CSS.escape(tagOf(el))}[${name}=${quoteJS(value, '"')}]`;
    const choice = name === 'name' && matchesCSS(el, '[type=radio],[type=checkbox]') ? attrOf(el, 'value') : null;
    return [css, ...(isQuotable(choice) ? [`${css}[value=${quoteJS(choice, '"')}]`] : [])].map(cssHandle);
  });
}

/** An icon often says what its button does. @param {Element} el @param {string} role @returns {LocatorPart[][]} */
function iconHandles(el, role) {
  const [icon] = selectCSS(el, 'svg,i,span[class]:empty');
  if (!icon || oncePerPass(nameIfShown, el)) return [];
  const testId = testIdOf(icon);
  if (isQuotable(testId)) {
    const has = [{ kind: 'testid', text: { text: testId } }];
    return [
      [
        { kind: 'role', value: role },
        { kind: 'filter', has },
      ],
    ];
  }
  return stableClassesOf(icon).map((name) => cssHandle(`${CSS.escape(tagOf(el))}:has(.${name})`));
}

/**
 * A locator for an ancestor of el that does not rest on position or on el's own text, or null.
 * @param {Element} container
 * @param {Element} el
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
  for (const { text, depth } of keyTextsOf(container, el)) {
    /** @type {LocatorPart[][]} */
    const handles = kinds.map((kind) => [...kind, { kind: 'filter', hasText: { text } }]);
    // In a long table, text is much quicker to search than names.
    const fewRows = role === 'row' && foundBy([{ kind: 'role', value: role }], document).length <= 100;
    if (fewRows) handles.unshift([{ kind: 'role', value: role, text: { text } }]);
    // "Order 1" is also part of "Order 12".
    const exactly = { kind: 'text', text: { text }, exact: true };
    if (kinds.length) handles.push([...kinds[0], { kind: 'filter', has: [exactly] }]);
    else if (depth > 0 && depth < 4) handles.push([exactly, ...cssHandle(Array(depth).fill('..').join('/'))]);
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
 * @param {Element} el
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
    } else if (node instanceof Element && node !== el && !holdsNoText(node) && !oncePerPass(isUndisplayed, node)) {
      for (const child of oncePerPass(drawnChildrenOf, node)) {
        if (texts.length === 3 || triesLeft-- < 0) return;
        visit(child, depth + 1);
      }
    }
  };
  visit(container, -1);
  return texts.sort((a, b) => Number(/\p{L}/u.test(b.text)) - Number(/\p{L}/u.test(a.text)));
}
