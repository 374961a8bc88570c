// Things that only their markup names: a class, an id, a test id, an icon's file.
// The built-in resolver asks for these when no visible name fits.

const MARK_ATTRIBUTES = ['id', 'name', 'itemprop', 'icon', 'data-icon', 'data-test', 'data-test-id', 'data-cy', 'data-qa'];

/** Words at the end of a mark that do not change what it names: "price-label". */
const MARK_FILLERS = 'amount box container content el element inner label outer root text value wrap wrapper';

const MARK_FIELDS = 'input:not([type=hidden]),select,textarea,[contenteditable],[role=combobox],[role=textbox]';
const MARK_CONTROLS = 'a,button,summary,[role=button],[role=link],[role=menuitem],[role=tab],[onclick]';

/** @typedef {{words: string[], css: string}} Mark */

/** The places that a question is about. The root element stands for its document. @param {Question} q @returns {SearchRoot[]} */
function inspectedRoots(q) {
  return probeAll(q).map((el) => (el === document.documentElement ? document : el));
}

/** @param {SearchRoot[]} roots @param {string} css */
function visibleUnder(roots, css) {
  return [...new Set(roots.flatMap((root) => selectDeep(root, css)))].filter((el) => isVisible(el));
}

/** The words that a person sees in el. @param {Element} el */
function wordsShownIn(el) {
  if (showsValueAsText(el)) return el.value;
  if (!(el instanceof HTMLElement)) return '';
  return foldSpace(Reflect.get(HTMLElement.prototype, 'innerText', el) || (shadowOf(el) ? fullText(el) : ''));
}

/** "cartItem_price" is cart, item, price. @param {string} name */
function wordsOfMark(name) {
  const unhashed = name.replace(/_+(?=[a-z-]*[\dA-Z])[\w-]{5}(_\d+)?$/, '');
  return (unhashed.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** @param {Element} el @returns {Mark[]} */
function marksOf(el) {
  /** @type {Mark[]} */
  const marks = [];
  for (const name of [...findSettings.testIdAttributes, ...MARK_ATTRIBUTES]) {
    const value = attrOf(el, name);
    if (!isQuotable(value)) continue;
    const css = name === 'id' && looksHandWritten(value) ? `#${value}` : `[${name}=${quoteJS(value, '"')}]`;
    marks.push({ words: wordsOfMark(value), css });
  }
  for (const name of attrOf(el, 'class')?.split(/\s+/) ?? []) {
    // A variant such as "hover:error" tells of another moment.
    if (!isQuotable(name) || !/^[\w-]+$/.test(name)) continue;
    const stem = name.replace(/_+(?=[a-z-]*[\dA-Z])[\w-]{5}(_\d+)?$/, '');
    marks.push({ words: wordsOfMark(name), css: stem === name ? `.${CSS.escape(name)}` : `[class*="${stem}"]` });
  }
  if (tagOf(el).includes('-')) marks.push({ words: wordsOfMark(tagOf(el)), css: CSS.escape(tagOf(el)) });
  return marks;
}

/**
 * The mark of el that has one of the words.
 * @param {Element} el
 * @param {string} words
 * @param {string} [fillers] if given, the word must be the mark's last but for these
 */
function markWith(el, words, fillers) {
  return oncePerPass(marksOf, el).find((mark) => {
    const at = mark.words.findLastIndex((word) => listHas(words, word));
    return at >= 0 && (fillers === undefined || mark.words.slice(at + 1).every((word) => listHas(fillers, word)));
  });
}

/** @param {Element[]} elements */
function outermostOf(elements) {
  const all = new Set(elements);
  return elements.filter((el) => {
    for (let above = parentOf(el); above; above = parentOf(above)) if (all.has(above)) return false;
    return true;
  });
}

/** @param {Element[]} elements */
function innermostOf(elements) {
  const holders = new Set();
  for (const el of elements) for (let above = parentOf(el); above; above = parentOf(above)) holders.add(above);
  return elements.filter((el) => !holders.has(el));
}

/**
 * A locator that finds, of what is visible under roots, just these elements, and does not go by their text.
 * @param {Element[]} elements
 * @param {SearchRoot[]} roots
 * @param {string[]} [selectors] to try first
 * @returns {LocatorPart[] | null}
 */
function suggestPartsForAll(elements, roots, selectors = []) {
  const [first] = elements;
  if (!first) return null;
  const wanted = new Set(elements);
  const { telling, plain } = handlesOf(first, false);
  const classes = (attrOf(first, 'class')?.split(/\s+/) ?? []).filter((name) => isQuotable(name) && !STATE_CLASS.test(name));
  const handles = [
    ...telling.filter(([part]) => part.kind === 'testid'),
    ...[...selectors, [...new Set(selectors)].join(', ')].filter(Boolean).slice(-20).map(cssHandle),
    ...telling,
    ...plain.filter(([part]) => part.value?.startsWith('.') || listHas('alert article listitem', part.value ?? '')),
    cssHandle([tagOf(first), ...classes].map((name) => CSS.escape(name)).join('.')),
  ];
  const parent = parentOf(first);
  if (elements.length === 1) handles.push(suggestParts(first, false));
  else if (parent) handles.push([...suggestParts(parent, false), ...cssHandle(`:scope > ${CSS.escape(tagOf(first))}`)]);
  const findsThem = (/** @type {LocatorPart[]} */ handle) => {
    const found = new Set(roots.flatMap((root) => foundBy(handle, root)).filter((el) => isVisible(el)));
    return found.size === wanted.size && found.isSubsetOf(wanted);
  };
  return handles.find(findsThem) ?? null;
}

/**
 * Whether each of the words is in a mark of el or of something close around it: the badge in the basket.
 * @param {Element} el
 * @param {string[]} qualifiers each a list of synonyms
 */
function isQualifiedBy(el, qualifiers) {
  return qualifiers.every((words) => {
    /** @type {Element | null} */
    let at = el;
    for (let up = 0; at && up < 3; up++, at = parentOf(at)) {
      const named = up > 0 && matchesCSS(at, MARK_CONTROLS) ? wordsOfMark(oncePerPass(nameIfShown, at)) : [];
      if (markWith(at, words) || named.some((word) => listHas(words, word))) return true;
    }
    return false;
  });
}

/**
 * The values or the fields whose markup has the words.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 * @param {"field" | "part" | "whole"} as whole: the mark has no other words, so that "tax-total" is not the total
 */
function inspectMarked(q, name, as) {
  return inOnePass(() => {
    const roots = inspectedRoots(q);
    const head = name[name.length - 1];
    const fields = as === 'field';
    const markOf = (/** @type {Element} */ el) => {
      const mark = markWith(el, head, fields ? undefined : MARK_FILLERS);
      const allowed = `${name.join(' ')} ${MARK_FILLERS} page`;
      return as === 'whole' && !mark?.words.every((word) => listHas(allowed, word)) ? undefined : mark;
    };
    // Markup does not overrule a label.
    const unlabelled = (/** @type {Element} */ el) => !fields || !labelTextsOf(el).length;
    const marked = [...new Set(roots.flatMap((root) => selectDeep(root, fields ? MARK_FIELDS : 'body *, :host *')))].filter(
      (el) => markOf(el) && isVisible(el) && unlabelled(el) && isQualifiedBy(el, name.slice(0, -1)),
    );
    const found = innermostOf(marked);
    return suggestPartsForAll(found, roots, found.map((el) => markOf(el)?.css ?? ''));
  });
}

/**
 * The part of the page that its markup calls by the words, such as a cart, and that is more than a link to one.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 */
function inspectPlace(q, name) {
  return inOnePass(() => {
    const roots = inspectedRoots(q);
    const allowed = `${name.join(' ')} ${MARK_FILLERS} area contents items list page panel section shopping table`;
    const markOf = (/** @type {Element} */ el) =>
      oncePerPass(marksOf, el).find(
        ({ words }) => words.every((word) => listHas(allowed, word)) && name.every((synonyms) => words.some((word) => listHas(synonyms, word))),
      );
    const speaks = (/** @type {Element} */ el) => !closestAcross(el, MARK_CONTROLS) && ownTextRuns(el).some((run) => /\p{L}/u.test(run)) && isVisible(el);
    const found = outermostOf(
      roots
        .flatMap((root) => selectDeep(root, 'body *, :host *'))
        .filter((el) => markOf(el) && isVisible(el) && !closestAcross(el, 'header,nav') && selectDeep(el, '*').some(speaks)),
    );
    return suggestPartsForAll(found, roots, found.map((el) => markOf(el)?.css ?? ''));
  });
}

/** Whether the element is inside something whose marks have the words. @param {Question} q @param {string[]} name */
function inspectWithinMarks(q, name) {
  return inOnePass(() => {
    for (let el = /** @type {Element | null} */ (probeAll(q)[0]); el; el = parentOf(el)) {
      const at = el;
      if (name.every((words) => markWith(at, words))) return true;
    }
    return false;
  });
}

/** What an icon's markup and drawing call it. @param {Element} control @returns {{words: string[], css?: string}[]} */
function iconClues(control) {
  const clues = [...oncePerPass(marksOf, control)];
  for (const part of selectDeep(control, '*').slice(0, 12)) {
    clues.push(...oncePerPass(marksOf, part).map(({ words, css }) => ({ words, css: `${CSS.escape(tagOf(control))}:has(${css})` })));
    const url = attrOf(part, 'src') ?? attrOf(part, 'href') ?? attrOf(part, 'xlink:href') ?? '';
    const file = /^(data|blob):/.test(url) ? '' : (url.split('?')[0].split(/[/#]/).pop() ?? '');
    const said = tagOf(part) === 'title' ? fullText(part) : (attrOf(part, 'aria-label') ?? attrOf(part, 'alt') ?? '');
    clues.push({ words: wordsOfMark(`${file} ${said}`), css: '' });
  }
  const glyph = { '×': 'close', '✕': 'close', '✖': 'close', '☰': 'menu', '⚙': 'settings' }[wordsShownIn(control)];
  return glyph ? [...clues, { words: [glyph] }] : clues;
}

/**
 * The controls with no words of their own whose icon has the name.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 * @param {boolean} [hidden] asks instead for the one that does not show, as one may until its row is pointed at
 */
function inspectIcons(q, name, hidden) {
  return inOnePass(() => {
    const roots = inspectedRoots(q);
    const pointed = (/** @type {Element | null} */ el) => !!el && styleOf(el).cursor === 'pointer';
    const wordless = roots.flatMap((root) => selectDeep(root, `${MARK_CONTROLS},svg,i,img,[class*=icon i]`)).filter(
      (el) => isVisible(el) === !hidden && (matchesCSS(el, MARK_CONTROLS) || pointed(el)) && !/\p{L}{2}/u.test(wordsShownIn(el)),
    );
    const clueOf = (/** @type {Element} */ el, /** @type {string} */ words) =>
      iconClues(el).find((clue) => clue.words.some((word) => listHas(words, word)));
    const found = outermostOf(wordless).filter((el) => name.every((words) => clueOf(el, words)));
    const selectors = found.map((el) => clueOf(el, name[name.length - 1])?.css ?? '');
    if (hidden) return selectors.length === 1 && selectors[0] ? cssHandle(selectors[0]) : null;
    return suggestPartsForAll(found, roots, selectors);
  });
}

/** Whether the text at the locator is meant to be clicked, by itself or with a row or small box around it. @param {Question} q */
function inspectClickable(q) {
  return inOnePass(() => {
    const listening = Reflect.get(globalThis, 'clickListeners') ?? new WeakSet();
    const context = { listening, masked: new Map(), pointer: false, inControl: false };
    const invites = (/** @type {Element} */ el) =>
      (listening.has(el) || matchesCSS(el, '[tabindex],[ondblclick],[oncontextmenu],[draggable=true]')) &&
      invitesClicks(el, false, context, outlineChildren(el, true, context));
    const found = probeAll(q);
    return (
      found.length > 0 &&
      found.every((text) => {
        if (styleOf(text).cursor === 'pointer' || closestAcross(text, '[onclick],summary,label[for],label:has(input)')) return true;
        for (let el = /** @type {Element | null} */ (text); el; el = parentOf(el)) if (invites(el)) return true;
        return false;
      })
    );
  });
}
