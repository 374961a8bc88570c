// Copies of the page: a plain snapshot (a "still"), or one with decoys around a row or a column. The gate shows a copy in a blank
// tab and runs step code on it there, so that the app's own document is never touched.

/** @typedef {string | {tag: string, attributes: Record<string, string>, children: Copy[]}} Copy */

/** A copy runs nothing and loads nothing. */
const COPY_SKIPS_TAGS = 'animate base link meta noscript script set style template';
const COPY_SKIPS_ATTRIBUTES = /^on|^(autofocus|background|data|is|popover|poster|src|srcdoc|srcset|style)$|[^\w-]|^[^a-z]/;
/** The styles that decide what is visible and how text reads. */
const COPY_STYLES = ['display', 'visibility', 'white-space', 'text-transform'];
/** The style that hides, in a copy, what was not shown on the page. A copy's own layout is ignored; see mayYetShow. */
const COPY_UNSHOWN = 'clip-path:inset(50%)';

/** Whether el or anything in it counts as shown. @param {Element} el @returns {boolean} */
function holdsAnythingShown(el) {
  const holds = (/** @type {Node} */ node) => (node instanceof Element ? oncePerPass(holdsAnythingShown, node) : node instanceof Text && countsAsShown(node, el));
  return countsAsShown(el, el) || (isDrawn(el) && drawnChildrenOf(el).some(holds));
}

/** @param {Text} text @param {Element} el that it is drawn in @returns {Copy} */
function copyOfText(text, el) {
  const isCut = /\S/.test(text.data) && oncePerPass(holdsAnythingShown, el) && !listHas('option title', tagOf(el)) && !countsAsShown(text, el);
  return isCut ? { tag: el instanceof SVGElement ? 'tspan' : 'span', attributes: { style: COPY_UNSHOWN }, children: [text.data] } : text.data;
}

/**
 * Copies what is drawn in parent.
 * @param {Element} parent
 * @param {(el: Element, copy: Copy) => Copy[]} alter says what stands in the place of each element's copy
 * @param {(el: Element) => string[]} [stylesOf] gives those that are kept
 * @returns {Copy[]}
 */
function copyOfContent(parent, alter, stylesOf = () => COPY_STYLES) {
  return drawnChildrenOf(parent).flatMap((node) => {
    if (node instanceof Text) return [copyOfText(node, parent)];
    return node instanceof Element && !listHas(COPY_SKIPS_TAGS, tagOf(node)) ? alter(node, copyOf(node, alter, stylesOf)) : [];
  });
}

/**
 * @param {Element} node
 * @param {(el: Element, copy: Copy) => Copy[]} alter
 * @param {(el: Element) => string[]} stylesOf
 * @returns {Copy}
 */
function copyOf(node, alter, stylesOf) {
  const loads = (/** @type {string} */ name) => node instanceof SVGElement && /url\(|\\/i.test(attrOf(node, name) ?? '');
  const names = Element.prototype.getAttributeNames.call(node).filter((name) => !COPY_SKIPS_ATTRIBUTES.test(name) && !loads(name));
  const attributes = Object.fromEntries(names.map((name) => [name, attrOf(node, name) ?? '']));
  const styles = [...stylesOf(node), ...(isLigature(node) ? ['font-family'] : [])].map((name) => `${name}:${styleOf(node).getPropertyValue(name)}`);
  attributes.style = [...styles, ...(oncePerPass(holdsAnythingShown, node) ? [] : [COPY_UNSHOWN])].join(';');
  if (node instanceof HTMLInputElement) attributes.value = isPasswordField(node) ? '' : node.value;
  if (tagOf(node) !== 'a') delete attributes.href;
  for (const state of ['checked', 'selected']) {
    if (Reflect.get(node, state) === true) attributes[state] = '';
    else delete attributes[state];
  }
  const tag = /^[a-z][\w-]*$/.test(tagOf(node)) ? tagOf(node) : 'span';
  const content = node instanceof HTMLTextAreaElement ? [node.value] : copyOfContent(node, alter, stylesOf);
  const children = [addedText(node, '::before'), ...content, addedText(node, '::after')].filter(Boolean);
  return { tag, attributes, children };
}

/** @param {Element} _ @param {Copy} copy */
function unaltered(_, copy) {
  return [copy];
}

/** Shows a copy in place of the body's content. It is for a blank tab only. @param {Question} _ @param {string} json */
function inspectShowCopy(_, json) {
  /** @param {Copy} copy @param {boolean} inDrawing @returns {Node} */
  const build = (copy, inDrawing) => {
    if (typeof copy === 'string') return new Text(copy);
    const isDrawing = inDrawing || copy.tag === 'svg';
    const el = isDrawing ? document.createElementNS('http://www.w3.org/2000/svg', copy.tag) : document.createElement(copy.tag);
    for (const [name, value] of Object.entries(copy.attributes)) el.setAttribute(name, value);
    for (const child of copy.children) Node.prototype.appendChild.call(el, build(child, isDrawing && copy.tag !== 'foreignObject'));
    return el;
  };
  arriving.isCopy = true;
  document.body.replaceChildren(...JSON.parse(json).map((/** @type {Copy} */ copy) => build(copy, false)));
  return null;
}
