// The tree that is drawn: a shadow tree stands for its host's children, and slotted content lies in its slot.

/** The elements drawn inside root that match css, in the order drawn. @param {SearchRoot} root @param {string} css @returns {Element[]} */
function selectDrawn(root, css) {
  if (!usesShadows()) return [...selectCSS(root, css)];
  /** @type {Element[]} */
  const found = [];
  /** @param {Node} node */
  const visit = (node) => {
    if (!(node instanceof Element)) return;
    if (matchesCSS(node, css)) found.push(node);
    drawnChildrenOf(node).forEach(visit);
  };
  (root instanceof Element ? drawnChildrenOf(root) : childNodesOf(root)).forEach(visit);
  return found;
}

/** selectDrawn, cached for the pass. @param {SearchRoot} root @param {string} css @returns {readonly Element[]} */
function selectDrawnOnce(root, css) {
  const answers = oncePerPass(newAnswerTable, root);
  if (!answers.has(css)) answers.set(css, selectDrawn(root, css));
  return answers.get(css) ?? [];
}

/** el or the nearest element drawn around it that matches css. @param {Element | null} el @param {string} css */
function closestDrawn(el, css) {
  while (el && !matchesCSS(el, css)) el = pointParent(el);
  return el;
}

/** el and what is drawn around it, innermost first, up to but without end. @param {Element | null} el @param {Element | null} [end] */
function selfAndAncestors(el, end) {
  const chain = [];
  for (; el && el !== end; el = pointParent(el)) chain.push(el);
  return chain;
}

/** @param {Element[]} elements */
function withAncestors(elements) {
  /** @type {Set<Element>} */
  const all = new Set();
  for (const start of elements) for (let el = /** @type {Element | null} */ (start); el && !all.has(el); el = pointParent(el)) all.add(el);
  return all;
}

/** Whether el is outer or is drawn in it. @param {Element | null} el @param {Element} outer */
function liesIn(el, outer) {
  return selfAndAncestors(el).includes(outer);
}

/** @param {Element[]} elements */
function outermostOf(elements) {
  const all = new Set(elements);
  return elements.filter((el) => !selfAndAncestors(pointParent(el)).some((above) => all.has(above)));
}

/** @param {Element[]} elements */
function innermostOf(elements) {
  const holders = withAncestors(elements.flatMap((el) => pointParent(el) ?? []));
  return elements.filter((el) => !holders.has(el));
}

/** el and all that it holds. @param {Element} el */
function withDescendants(el) {
  return [el, ...selectDeep(el, '*')];
}

/** The elements that follow el among its siblings. @param {Element} el */
function* siblingsAfter(el) {
  for (let next = nativeDOM.nextElement.call(el); next; next = nativeDOM.nextElement.call(next)) yield next;
}
