// What the functions in this folder share. Go calls those whose names begin with
// "inspect", each in one pass, with the question that holds its locator.

/** The places that a question is about. The root element stands for its document. @param {Question} q @returns {SearchRoot[]} */
function inspectedRoots(q) {
  return probeAll(q).map((el) => (el === document.documentElement ? document : el));
}

/** @param {SearchRoot[]} roots @param {string} css */
function visibleUnder(roots, css) {
  return [...new Set(roots.flatMap((root) => selectDeep(root, css)))].filter((el) => isVisible(el));
}

/** el and what holds it, innermost first, up to but without end. @param {Element | null} el @param {Element | null} [end] */
function selfAndAncestors(el, end) {
  const chain = [];
  for (; el && el !== end; el = parentOf(el)) chain.push(el);
  return chain;
}

/** Whether el is outer or in it, across shadow roots. @param {Element | null} el @param {Element} outer */
function liesIn(el, outer) {
  return selfAndAncestors(el).includes(outer);
}

/** @param {Element[]} elements */
function outermostOf(elements) {
  const all = new Set(elements);
  return elements.filter((el) => !selfAndAncestors(parentOf(el)).some((above) => all.has(above)));
}

/** @param {Element[]} elements */
function innermostOf(elements) {
  const holders = new Set(elements.flatMap((el) => selfAndAncestors(parentOf(el))));
  return elements.filter((el) => !holders.has(el));
}

/** el and all that it holds. @param {Element} el */
function withDescendants(el) {
  return [el, ...selectDeep(el, '*')];
}

/**
 * Whether a person sees el. Pages keep many things that take up room but do not show.
 * @param {Element} el
 */
function isSeen(el) {
  if (!el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const { width, height, right } = el.getBoundingClientRect();
  const { clip, clipPath } = styleOf(el);
  return width > 2 && height > 2 && right + scrollX > 0 && !/^rect\(([01]px,? ?){4}\)/.test(clip) && !/^inset\((50|100)%/.test(clipPath);
}

/** The text in el's own text nodes. @param {Element} el */
function ownText(el) {
  return foldSpace(childNodesOf(el).map((node) => (node instanceof Text ? node.data : '')).join(''));
}

/** While it is, a popup has classes that it will not keep, and a dropped thing is not in its place. @param {Element} el */
function isAnimated(el) {
  return document.getAnimations().some(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && effect.target;
    return playState === 'running' && target && liesIn(el, target) && effect.getComputedTiming().endTime !== Infinity;
  });
}

/** All the elements under roots that may be content. @param {SearchRoot[]} roots */
function contentUnder(roots) {
  return [...new Set(roots.flatMap((root) => selectDeep(root, 'body *, :host *')))];
}

/** The text that el shows, with its line breaks. @param {Element} el @returns {string} */
function innerTextOf(el) {
  return el instanceof HTMLElement ? Reflect.get(HTMLElement.prototype, 'innerText', el).trim() : '';
}

/** The words that a person sees in el, also on a button or in a shadow tree. @param {Element} el */
function wordsShownIn(el) {
  return showsValueAsText(el) ? el.value : foldSpace(innerTextOf(el) || (shadowOf(el) ? fullText(el) : ''));
}
