// The "handles" of an element are the short locators that could find it: by test id, role, label and so on. choose.js picks.

/** Whether text can stand in a locator: short, with no secret and nothing like a token. @param {string | null | undefined} text @returns {text is string} */
function isQuotable(text) {
  return !!text && !onlyGlyphs(text) && text.length <= 80 && text.isWellFormed() && !MAY_HOLD_TOKEN.test(text) && maskSecrets(text) === text;
}

/** A long value in a query or a fragment, or a long run of characters that is no word. */
const MAY_HOLD_TOKEN = /[?&#][\w.-]+=[^\s&#]{6}|(?=[A-Za-z]*(?:\d|[a-z][A-Z]{2}))[A-Za-z\d]{20}/;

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

/** A word of ui, such as row, with its text. @param {string} word @param {string} text @returns {LocatorPart[]} */
function wordHandle(word, text) {
  return [{ kind: 'ui', value: word, text: { text, reads: 'text' } }];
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
 * The handles of el, best first. `telling` ones identify it, as a test id or a name does. `plain` ones give only its kind.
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
  const icon = onlyGlyphs(oncePerPass(nameIfShown, el)) ? iconOf(el) : null;
  if (!icon || !isQuotable(icon.name)) return [];
  /** @param {Partial<LocatorPart>} filter */
  const having = (filter) => [[{ kind: 'role', value: role }, { kind: 'filter', ...filter }]];
  if (icon.part !== el && testIdOf(icon.part) === icon.name) return having({ has: [{ kind: 'testid', text: { text: icon.name } }] });
  if (!icon.css && isQuotable(foldSpace(fullText(icon.part)))) return having({ hasText: { text: foldSpace(fullText(icon.part)) } });
  const tag = CSS.escape(tagOf(el));
  return isQuotable(icon.css) ? [cssHandle(icon.part === el ? tag + icon.css : `${tag}:has(${icon.css})`)] : [];
}
