// A copy of the page, as a still or with decoys around one row or column. It is shown in a blank tab and
// code runs on it there, so that the app's own document is never touched.

/** @typedef {string | {tag: string, attributes: Record<string, string>, children: Copy[]}} Copy */

/** A copy runs nothing and loads nothing. */
const COPY_SKIPS_TAGS = 'animate base link meta noscript script set style template';
const COPY_SKIPS_ATTRIBUTES = /^on|^(autofocus|background|data|is|popover|poster|src|srcdoc|srcset|style)$|[^\w-]|^[^a-z]/;
/** The styles that decide what is visible and how text reads. */
const COPY_STYLES = ['display', 'visibility', 'white-space', 'text-transform'];
/** What did not show on the page has this in a copy, whose own layout decides nothing. See mayYetShow. */
const COPY_UNSHOWN = 'clip-path:inset(50%)';
const COPY_NONSENSE = 'zq';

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
  const children = node instanceof HTMLTextAreaElement ? [node.value] : copyOfContent(node, alter, stylesOf);
  return { tag, attributes, children };
}

/**
 * @param {Copy} copy
 * @param {(text: string) => string} reword
 * @param {(name: string, value: string) => string | undefined} [mark] gives what is left of an attribute
 * @returns {Copy}
 */
function rewordedCopy(copy, reword, mark = (_, value) => value) {
  if (typeof copy === 'string') return /\S/.test(copy) ? reword(copy) : copy;
  const attributes = Object.entries(copy.attributes).flatMap(([name, value]) => {
    const left = name === 'value' ? reword(value) : listHas('style role type', name) ? value : mark(name, value);
    return left === undefined ? [] : [[name, left]];
  });
  return { tag: copy.tag, attributes: Object.fromEntries(attributes), children: copy.children.map((child) => rewordedCopy(child, reword, mark)) };
}

/** @param {Element} _ @param {Copy} copy */
function unaltered(_, copy) {
  return [copy];
}

/**
 * Puts a decoy column on each side of one. Code that counts cells, from either end, lands on a decoy.
 * @param {Element} spot
 * @param {{column: number, fill: string, swap: boolean}} plan with swap, the decoys have the values and the column has the fill
 * @returns {(el: Element, copy: Copy) => Copy[]}
 */
function withDecoyColumns(spot, { column, fill, swap }) {
  const table = tableAround(spot);
  if (!table) return unaltered;
  const rows = new Map([table.head, ...table.rows].map((row) => [row, cellsByColumn(row)]));
  const cells = new Map([...rows.values()].flatMap((all) => all.map((cell) => /** @type {const} */ ([cell, all]))));
  return (el, copy) => {
    const all = cells.get(el);
    if (!all || typeof copy === 'string') return [copy];
    const index = Number(attrOf(el, 'aria-colindex'));
    const shifted = (/** @type {Copy} */ cell, /** @type {number} */ by) =>
      index && typeof cell !== 'string' ? { ...cell, attributes: { ...cell.attributes, 'aria-colindex': String(index + by) } } : cell;
    if (all[column] !== el) return [shifted(copy, all.indexOf(el) > column ? 2 : 0)];
    // A class or a test id that only this column has is a way to find it, and stays with it.
    const others = all.filter((cell) => cell !== el).flatMap(withDescendants);
    const shared = (/** @type {string} */ name, /** @type {string} */ value) =>
      value.split(/\s+/).filter((word) => others.some((other) => attrOf(other, name)?.split(/\s+/).includes(word))).join(' ') || undefined;
    const isHeader = all === rows.get(table.head);
    const decoy = rewordedCopy(copy, (text) => (isHeader ? COPY_NONSENSE : swap ? text : fill), shared);
    return [decoy, swap && !isHeader ? rewordedCopy(copy, () => fill) : copy, decoy].map((cell, i) => shifted(cell, i));
  };
}

/**
 * Puts a decoy row, which lacks the key, on each side of the row that has it.
 * @param {Element} spot
 * @param {{key: string, fill: string, swap: boolean}} plan with swap, the decoys have the values and the row has only its key
 * @returns {(el: Element, copy: Copy) => Copy[]}
 */
function withDecoyRows(spot, { key, fill, swap }) {
  const row = rowsAround(spot)[0]?.row;
  const pattern = wholeWordPattern(key);
  const keyless = (/** @type {string} */ text) => text.replace(pattern, COPY_NONSENSE);
  const onlyKey = (/** @type {string} */ text) => text.match(pattern)?.[0] ?? fill;
  // An attribute that no other row has, such as data-id=7, is a way to find this one.
  const others = (rowsAround(spot)[0]?.list ?? []).filter((other) => other !== row).slice(0, 5).flatMap(withDescendants);
  const shared = (/** @type {string} */ name, /** @type {string} */ value) =>
    name === 'class' || others.some((other) => attrOf(other, name) === value) ? keyless(value) : undefined;
  return (el, copy) => {
    if (el !== row) return [copy];
    const decoy = rewordedCopy(copy, swap ? keyless : () => fill, shared);
    return [decoy, swap ? rewordedCopy(copy, onlyKey) : copy, decoy];
  };
}

/**
 * Returns a copy of the document's body as JSON. See the Go type decoys in the gate.
 * @param {Question} q
 * @param {{text: string, spot: number, key: string, column: number, fill: string, swap: boolean}} plan with no fill, there are no decoys
 */
function inspectCopy(q, plan) {
  const spot = spotsOf(q, plan.text)[plan.spot];
  if (!spot || !document.body) return '[]';
  const alter = !plan.fill ? unaltered : plan.key ? withDecoyRows(spot, plan) : withDecoyColumns(spot, plan);
  return JSON.stringify(copyOfContent(document.body, alter));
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
