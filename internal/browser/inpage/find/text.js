// An element's text and labels, and matching them.

/** @typedef {{text: string, regexp?: boolean, flags?: string, reads?: string}} TextPattern An op.Pattern. */

/** Trims s, folds its white space and drops the characters that have no width. @param {string} s */
function foldSpace(s) {
  return s
    .replace(/[\u200b\u00ad]/g, '')
    .trim()
    .replace(/\s+/g, ' ');
}

/** Whether what el holds is never text for a reader. @param {Element} el */
function holdsNoText(el) {
  const tag = tagOf(el);
  if (tag === 'script' || tag === 'style' || tag === 'noscript' || tag === 'head') return true;
  return tag === 'title' && el instanceof HTMLElement && closestCSS(el, 'head') !== null;
}

/** @param {Node} node @returns {node is HTMLInputElement} */
function showsValueAsText(node) {
  return node instanceof HTMLInputElement && ['submit', 'button', 'reset'].includes(node.type);
}

/**
 * The text of el as locators and toHaveText see it: hidden text and shadow
 * trees included, scripts and styles left out, white space as written.
 * @param {Element | ShadowRoot} el
 * @returns {string}
 */
function fullText(el) {
  return oncePerPass(gatherText, el);
}

/** @param {Element | ShadowRoot} el */
function gatherText(el) {
  if (el instanceof Element && holdsNoText(el)) return '';
  if (showsValueAsText(el)) return el.value;
  let text = '';
  for (let child = nativeDOM.firstChild.call(el); child; child = nativeDOM.nextSibling.call(child)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += fullText(child);
  }
  const shadow = shadowOf(el);
  return shadow ? text + fullText(shadow) : text;
}

/** The runs of text directly in el, between its child elements. @param {Element} el */
function ownTextRuns(el) {
  if (showsValueAsText(el)) return [el.value];
  const runs = [''];
  for (const child of childNodesOf(el)) {
    if (child instanceof Text) runs[runs.length - 1] += child.data;
    else if (child instanceof Element) runs.push('');
  }
  return runs.filter(Boolean);
}

/** @param {string} text */
function foldSpaceAndCase(text) {
  return foldSpace(text).toLowerCase();
}

/** Whether a pattern is a regular expression, as ui.text and ui.words are too. @param {TextPattern} pattern */
function isExpression(pattern) {
  return !!(pattern.regexp || pattern.reads);
}

/**
 * The test that a pattern stands for. A string ignores differences in white
 * space and, unless exact, is a case-blind substring. A regular expression
 * sees the text as it is.
 * @param {TextPattern} pattern
 * @param {boolean} [exact]
 * @returns {(text: string) => boolean}
 */
function textTest(pattern, exact) {
  if (isExpression(pattern)) {
    const regexp = pattern.reads ? readingPattern(pattern.text, pattern.reads) : new RegExp(pattern.text, pattern.flags);
    return (text) => text.search(regexp) >= 0;
  }
  const wanted = exact ? foldSpace(pattern.text) : foldSpaceAndCase(pattern.text);
  return exact ? (text) => foldSpace(text) === wanted : (text) => foldSpaceAndCase(text).includes(wanted);
}

/** Whether el's text passes test while that of no child does. @param {Element} el @param {(text: string) => boolean} test */
function isSmallestWithText(el, test) {
  if (holdsNoText(el) || !test(fullText(el))) return false;
  const shadow = shadowOf(el);
  if (shadow && test(fullText(shadow))) return false;
  return !childElementsOf(el).some((child) => !holdsNoText(child) && test(fullText(child)));
}

/** @param {Element} el */
function searchableText(el) {
  return foldSpaceAndCase(fullText(el));
}

/**
 * The smallest elements whose text matches, root included.
 * @param {SearchRoot} root
 * @param {TextPattern} pattern
 * @param {boolean} [exact]
 */
function findByText(root, pattern, exact) {
  const test = textTest(pattern, exact);
  // A branch whose text lacks the string cannot hold a match.
  const needle = isExpression(pattern) ? '' : foldSpaceAndCase(pattern.text);
  /** @type {Element[]} */
  const found = [];
  /** @param {SearchRoot} tree */
  const search = (tree) => {
    /** @type {ShadowRoot[]} */
    const shadows = [];
    /** @param {Element} el */
    const visit = (el) => {
      if (holdsNoText(el) || (needle && !oncePerPass(searchableText, el).includes(needle))) return;
      if (isSmallestWithText(el, test)) found.push(el);
      const shadow = shadowOf(el);
      if (shadow) shadows.push(shadow);
      oncePerPass(childElementsOf, el).forEach(visit);
    };
    (tree instanceof Element ? [tree] : childElementsOf(tree)).forEach(visit);
    shadows.forEach(search);
  };
  search(root);
  return found;
}

/** The label elements of a control. @param {Element} el @returns {Element[]} */
function labelsOf(el) {
  // The DOM's own el.labels scans the whole tree for each control.
  return oncePerPass(indexLabels, treeOf(el)).get(el) ?? [];
}

/** @param {SearchRoot} tree */
function indexLabels(tree) {
  const labels = [...selectCSS(tree, 'label')].filter((label) => label instanceof HTMLLabelElement);
  return Map.groupBy(labels, (label) => /** @type {Element | null} */ (label.control));
}

const LABELLED_CSS = 'button,input,meter,output,progress,select,textarea,[aria-label],[aria-labelledby]';

/** The texts by which getByLabel finds el. @param {Element} el */
function labelTextsOf(el) {
  const references = referencedBy(el, 'aria-labelledby');
  if (references.length) return references.map(fullText);
  const label = attrOf(el, 'aria-label');
  return label?.trim() ? [label] : labelsOf(el).map(fullText);
}
