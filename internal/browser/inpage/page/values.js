// Values by their captions: "Total" and the "$5.00" that goes with it.

/** A number, with its signs and a short unit. */
const FIGURE = /^\P{L}*\d\P{L}*\p{L}{0,3}$/u;

/** The ways in which a page writes a caption and its value. Each finds the values for the elements that show the caption. */
const VALUE_LAYOUTS = {
  /** @type {(texts: Element[], caption: TextPattern, root: SearchRoot) => (Element | null | undefined)[]} */
  label(texts, caption, root) {
    const { pattern } = seek(caption, 'text');
    const names = (/** @type {Element} */ el) => (matchesCSS(el, FIELDS) ? [...labelTextsOf(el), nameOf(el)] : labelTextsOf(el));
    const labelled = selectDrawn(root, LABELLED_CSS).filter((el) => names(el).some((name) => pattern.test(name)));
    return [...labelled, ...texts.map((text) => controlOfLabel(text) ?? nextIf(closestDrawn(text, 'dt'), 'dd') ?? nextIf(closestDrawn(text, 'th:not(thead *)'), 'td'))];
  },
  /** @type {(texts: Element[]) => (Element | null | undefined)[]} */
  neighbour: (texts) => texts.map(neighbourOf),
  /** @type {(texts: Element[], caption: TextPattern, root: SearchRoot) => Element[]} */
  line: (_, caption, root) => sharersOf(root, caption, 'line'),
  /** @type {(texts: Element[], caption: TextPattern, root: SearchRoot) => Element[]} */
  sentence: (_, caption, root) => sharersOf(root, caption, 'sentence'),
};

/**
 * The elements under root that hold the value of a caption. In a row, a column's header is the caption of its cell.
 * @param {SearchRoot} root
 * @param {TextPattern} caption
 * @param {keyof typeof VALUE_LAYOUTS} [layout] the only one to look for
 */
function valuesCalled(root, caption, layout) {
  const cells = root instanceof Element && isRow(root) ? cellsUnderHeader([root], seek(caption, 'text')) : [];
  if (cells.length > 0) return cells;
  const texts = holdersUnder(root, seek(caption, 'text'));
  const found = (layout ? [VALUE_LAYOUTS[layout]] : Object.values(VALUE_LAYOUTS)).flatMap((find) => find(texts, caption, root));
  // A value that is still empty takes up no room.
  const shown = [...new Set(found)].flatMap((el) => (el && (isShown(el) || (!fullText(el).trim() && isEmptyAndInSight(el))) ? [el] : []));
  return innermostOf(inDocumentOrder(shown));
}

/** @param {Element} el */
function isEmptyAndInSight(el) {
  const around = pointParent(el);
  return isRendered(el) && !matchesCSS(el, FIELDS) && !!around && isShown(around);
}

/** The cells of some rows that stand under a header. @param {Element[]} rows @param {Sought} header */
function cellsUnderHeader(rows, header) {
  /** @param {Element} table */
  const columnsOf = (table) => oncePerPass(headersOf, table).flatMap((headers, at) => (namesOfColumn(headers).some((name) => header.pattern.test(name)) ? [at] : []));
  return [...new Set(rows.flatMap((row) => oncePerPass(columnsOf, tableOf(row)).flatMap((at) => cellAt(row, at) ?? [])))];
}

/** @param {Element} text */
function controlOfLabel(text) {
  const label = closestDrawn(text, 'label');
  return label instanceof HTMLLabelElement && textAsRead(label) === textAsRead(text) ? fieldOfLabel(label) : null;
}

/** @param {Element | null} el @param {string} css */
function nextIf(el, css) {
  const next = el && nativeDOM.nextElement.call(el);
  return next && matchesCSS(next, css) ? next : null;
}

/** The element next to a caption: the next cell of a pair, or its next sibling. @param {Element} text */
function neighbourOf(text) {
  if (controlOfLabel(text)) return null;
  const cell = closestDrawn(text, 'td');
  const row = cell && parentOf(cell);
  if (row && (childElementsOf(row).length === 2 || closestDrawn(row, 'tfoot')) && textAsRead(cell) === textAsRead(text)) return nextIf(cell, 'td');
  // A caption may have marked-up words in it, and wrappers around it.
  const chain = selfAndAncestors(text, document.body).slice(0, 6);
  text = chain.findLast((el, i) => chain.slice(1, i + 1).every((above) => oncePerPass(childElementsOf, above).length === 1 && textAsRead(above).replace(/\W+$/, '') === textAsRead(chain[0]).replace(/\W+$/, ''))) ?? text;
  const parent = parentOf(text);
  const wrappers = chain.slice(0, chain.indexOf(text) + 1);
  if (!parent || childElementsOf(chain[0] ?? text).some((el) => !matchesCSS(el, 'mark, b, em, strong')) || wrappers.some((el) => matchesCSS(el, 'button, th, td, li, option, [role=tab]'))) return null;
  // A line may end in something to press, such as "Change".
  const line = oncePerPass(childElementsOf, parent);
  const isPair = line.length === 2 || (line.length === 3 && line[0] === text && matchesCSS(line[2], 'a, button'));
  if (!isPair && !matchesCSS(text, 'span, label, b, strong') && !(line[0] === text && isLargeFigure(line[1], chain[0]))) return null;
  let next = nativeDOM.nextSibling.call(text);
  while (next && !(next instanceof Element) && !(next instanceof Text && next.data.trim())) next = nativeDOM.nextSibling.call(next);
  if (wrappers.some((el) => matchesCSS(el, 'a'))) return next instanceof Element && isPair && /^\d+\+?$/.test(textAsRead(next)) && !matchesCSS(next, CONTROLS) ? next : null; // its count
  if (!next) return figureBefore(text, parent);
  const isOrnament = next instanceof Element && !fullText(next).trim() && !!closestDrawn(parent, 'a, button, [role=tab]');
  return next instanceof Element && !matchesCSS(next, 'button, script') && !isOrnament ? next : null;
}

/** Whether el is a number in larger print than its caption, as on a dashboard. @param {Element | undefined} el @param {Element} caption */
function isLargeFigure(el, caption) {
  const digits = el && FIGURE.test(textAsRead(el)) && drawnTextsOf(el)[0]?.parentElement;
  return !!digits && parseFloat(styleOf(digits).fontSize) > parseFloat(styleOf(caption).fontSize);
}

/** The number that stands over its caption, in a box that has only the two. @param {Element} caption @param {Element} box */
function figureBefore(caption, box) {
  const [first, second] = oncePerPass(childElementsOf, box);
  const isFigure = second === caption && FIGURE.test(textAsRead(first)) && !matchesCSS(first, CONTROLS);
  return isFigure && isAbove(boxOf(first), boxOf(caption)) ? first : null;
}

/** The elements whose text has both a caption and its value. @param {SearchRoot} root @param {TextPattern} caption @param {'line' | 'sentence'} layout */
function sharersOf(root, caption, layout) {
  const words = seek(caption.regexp ? caption : caption.text, 'words');
  return holdersUnder(root, words).flatMap((text) => {
    const near = selfAndAncestors(text, root instanceof Element ? pointParent(root) : document.body.parentElement).slice(0, 2);
    return near.find((el) => oncePerPass(rawTextOf, el).length < 20 * WORTH_SKIPPING && valueAfterCaption(el, caption, layout)) ?? [];
  });
}

/**
 * The value that follows a caption in el's own text, or ''.
 * @param {Element} el
 * @param {TextPattern} caption
 * @param {'line' | 'sentence'} [layout]
 * @returns {string}
 */
function valueAfterCaption(el, caption, layout) {
  if (!layout) return valueAfterCaption(el, caption, 'line') || valueAfterCaption(el, caption, 'sentence');
  const words = `(?:${caption.regexp ? caption.text.replace(/^\^|\$$/g, '') : readingSource(caption.text.replace(/[\s:]+$/, ''))})`;
  const [space, separator] = ['[^\\S\\n]*', '\\s[·|]\\s|[,;] (?=[^\\d,;:]{1,30}:)'];
  // No word but "your" or "the" may lead into a caption: "Tax total" is not "Total".
  const source = layout === 'line'
    ? `(?:^|${separator})${space}${words}${space}:${space}(?<value>\\S.*?)(?:${space}$|${separator})`
    : `(?:(?<![a-z][ -]?)|(?<=\\b(?:your|the) ))${words}(?::|\\s+is\\b:?|${space}#|(?=[^\\S\\n](?!\\()\\S*\\d))${space}(?<value>\\S.*?)(?:[.!]?${space}$|[.!,]\\s|${separator})`;
  return new RegExp(source, 'im').exec(oncePerPass(seamedText, el))?.groups?.value ?? '';
}
