// Reading the DOM safely and only once.
//
// A form exposes its controls as properties, so <input name="children"> hides
// the form's real children, in an isolated world too. Any node that may be a
// form is therefore read through the prototypes.

/** @typedef {Document | ShadowRoot | Element} SearchRoot */

const findSettings = { testIdAttributes: ['data-testid'], secrets: /** @type {PageSecret[]} */ ([]) };

/**
 * Sets what finding needs from the scenario. A field left out keeps its value.
 * @param {{testIdAttribute?: string, secrets?: string}} settings
 */
function configure({ testIdAttribute, secrets }) {
  if (testIdAttribute) findSettings.testIdAttributes = testIdAttribute.split(',').map((name) => name.trim());
  if (secrets !== undefined) findSettings.secrets = readSecrets(secrets);
}

/**
 * @template {object} T
 * @template {keyof T} K
 * @param {T} prototype
 * @param {K} name
 * @returns {(this: T) => T[K]}
 */
function nativeGetter(prototype, name) {
  return /** @type {() => T[K]} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
}

const nativeDOM = {
  parentNode: nativeGetter(Node.prototype, 'parentNode'),
  firstChild: nativeGetter(Node.prototype, 'firstChild'),
  nextSibling: nativeGetter(Node.prototype, 'nextSibling'),
  textContent: nativeGetter(Node.prototype, 'textContent'),
  ownerDocument: nativeGetter(Node.prototype, 'ownerDocument'),
  localName: nativeGetter(Element.prototype, 'localName'),
  attributes: nativeGetter(Element.prototype, 'attributes'),
  shadowRoot: nativeGetter(Element.prototype, 'shadowRoot'),
  assignedSlot: nativeGetter(Element.prototype, 'assignedSlot'),
  previousElement: nativeGetter(Element.prototype, 'previousElementSibling'),
  nextElement: nativeGetter(Element.prototype, 'nextElementSibling'),
};

/** @param {Element} el */
function tagOf(el) {
  return nativeDOM.localName.call(el);
}

/** @param {Element} el @param {string} name */
function attrOf(el, name) {
  return Element.prototype.getAttribute.call(el, name);
}

/** @param {Element} el @param {string} css */
function matchesCSS(el, css) {
  return Element.prototype.matches.call(el, css);
}

/** @param {Element} el @param {string} css @returns {Element | null} */
function closestCSS(el, css) {
  return Element.prototype.closest.call(el, css);
}

/** @param {SearchRoot} root @param {string} css @returns {NodeListOf<Element>} */
function selectCSS(root, css) {
  const type = root instanceof Element ? Element : root instanceof Document ? Document : DocumentFragment;
  return type.prototype.querySelectorAll.call(root, css);
}

/** @param {Node} node */
function shadowOf(node) {
  return node instanceof Element ? nativeDOM.shadowRoot.call(node) : null;
}

/** The document or shadow root that holds el. @param {Element} el */
function treeOf(el) {
  return /** @type {SearchRoot} */ (Node.prototype.getRootNode.call(el));
}

/** @param {Node} node */
function childNodesOf(node) {
  /** @type {Node[]} */
  const nodes = [];
  for (let child = nativeDOM.firstChild.call(node); child; child = nativeDOM.nextSibling.call(child)) nodes.push(child);
  return nodes;
}

/** @param {Node} node */
function childElementsOf(node) {
  return childNodesOf(node).filter((child) => child instanceof Element);
}

/** The nodes drawn inside el: its shadow tree, or what is slotted into it. @param {Element} el */
function drawnChildrenOf(el) {
  const slotted = el instanceof HTMLSlotElement ? el.assignedNodes() : [];
  return slotted.length ? slotted : childNodesOf(shadowOf(el) ?? el);
}

/**
 * The parent element, or the host at the top of a shadow tree.
 * @param {Node} el
 * @returns {Element | null}
 */
function parentOf(el) {
  const parent = nativeDOM.parentNode.call(el);
  if (parent instanceof Element) return parent;
  return parent instanceof ShadowRoot ? parent.host : null;
}

/** Like closest, across shadow roots. @param {Element | null} el @param {string} css */
function closestAcross(el, css) {
  while (el && !matchesCSS(el, css)) el = parentOf(el);
  return el;
}

/** The elements that an attribute such as aria-labelledby lists. @param {Element} el @param {string} attribute @returns {Element[]} */
function referencedBy(el, attribute) {
  const ids = attrOf(el, attribute);
  if (!ids) return [];
  const tree = treeOf(el);
  if (tree instanceof Element) return [];
  const { getElementById } = tree instanceof Document ? Document.prototype : DocumentFragment.prototype;
  return [...new Set(ids.split(/\s+/))].flatMap((id) => getElementById.call(tree, id) ?? []);
}

/** @type {Map<Function, Map<unknown, unknown>> | null} */
let passMemory = null;

/**
 * Runs work as one "pass". The page cannot change during synchronous code, so oncePerPass may cache its results until work ends.
 * @template T
 * @param {() => T} work
 */
function inOnePass(work) {
  if (passMemory) return work();
  passMemory = new Map();
  try {
    return work();
  } finally {
    passMemory = null;
  }
}

/**
 * Returns compute(key), working it out once per pass.
 * @template K, V
 * @param {(key: K) => V} compute
 * @param {K} key
 * @returns {V}
 */
function oncePerPass(compute, key) {
  if (!passMemory) return compute(key);
  let answers = passMemory.get(compute);
  if (!answers) passMemory.set(compute, (answers = new Map()));
  let answer = /** @type {V} */ (answers.get(key));
  if (answer === undefined) {
    answers.set(key, (answer = compute(key)));
    if (++longWork.answers % 256 === 0) reportLongWork();
  }
  return answer;
}

/** A search of a huge page blocks the thread as a stuck script would, so it tells Go twice a second that it is working. */
const longWork = { answers: 0, reportedAt: Infinity, report: () => {} };

function reportLongWork() {
  if (performance.now() - longWork.reportedAt < 500) return;
  longWork.reportedAt = performance.now();
  longWork.report();
}

/** @param {Element} el */
function styleOf(el) {
  return oncePerPass(getComputedStyle, el);
}

/** The open shadow roots directly under root, its own first. @param {SearchRoot} root */
function shadowRootsUnder(root) {
  const own = shadowOf(root);
  const shadows = own ? [own] : [];
  const walker = Document.prototype.createTreeWalker.call(document, root, NodeFilter.SHOW_ELEMENT);
  for (let el = walker.nextNode(); el; el = walker.nextNode()) {
    const shadow = nativeDOM.shadowRoot.call(/** @type {Element} */ (el));
    if (shadow) shadows.push(shadow);
  }
  return shadows;
}

/** Whether the document has any open shadow root. */
function usesShadows() {
  return oncePerPass(shadowRootsUnder, document).length > 0;
}

/**
 * The elements under root that match css, in the order of Playwright's
 * locators: a tree's own elements, then those of each shadow tree in it.
 * @param {SearchRoot} root
 * @param {string} css
 * @param {Element[]} found
 */
function selectDeep(root, css, found = []) {
  const own = selectCSS(root, css);
  for (let i = 0, n = own.length; i < n; i++) found.push(own[i]);
  if (usesShadows()) for (const shadow of oncePerPass(shadowRootsUnder, root)) selectDeep(shadow, css, found);
  return found;
}

/**
 * Sorts elements as the document has them, a host's children before its shadow tree.
 * @param {Iterable<Element>} elements
 */
function inDocumentOrder(elements) {
  const wanted = new Set(elements);
  if (wanted.size < 2) return [...wanted];
  /** @type {Set<Element>} */
  const onTheWay = new Set();
  for (const start of wanted) {
    for (let el = /** @type {Element | null} */ (start); el && !onTheWay.has(el); el = parentOf(el)) onTheWay.add(el);
  }
  /** @type {Element[]} */
  const sorted = [];
  /** @param {Element} el */
  const visit = (el) => {
    if (!onTheWay.has(el)) return;
    if (wanted.has(el)) sorted.push(el);
    if (sorted.length === wanted.size) return;
    childElementsOf(el).forEach(visit);
    const shadow = shadowOf(el);
    if (shadow) childElementsOf(shadow).forEach(visit);
  };
  // Starting at the deepest shared ancestor keeps a sort within one row from reading every row.
  const [first] = wanted;
  /** @type {Map<Element | null, number>} */
  const branches = new Map();
  for (const el of onTheWay) branches.set(parentOf(el), (branches.get(parentOf(el)) ?? 0) + 1);
  let top = first;
  for (let el = parentOf(first); el; el = parentOf(el)) if (wanted.has(el) || branches.get(el) !== 1) top = el;
  visit(top);
  return sorted;
}
