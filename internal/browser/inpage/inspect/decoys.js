// Adds decoys, which are fake rows or columns, to a copy of the page. See the Go type decoys in the gate.

const DECOY_NONSENSE = 'zq';

/**
 * Returns a copy of the document's body as JSON.
 * @param {Question} q
 * @param {{text: string, spot: number, key: string, column: number, within?: string[], fill: string, swap: boolean}} plan with no fill, there are no decoys
 */
function inspectCopy(q, plan) {
  const spot = (plan.within ? lastItemsIn(plan.within) : spotsOf(q, plan.text))[plan.spot];
  if (!spot || !document.body) return '[]';
  const withKey = (/** @type {Element} */ el, /** @type {Copy} */ copy) => [el === spot ? rewordedCopy(copy, () => plan.key) : copy];
  const alter = plan.within ? withKey : !plan.fill ? unaltered : plan.key ? withDecoyRows(spot, plan) : withDecoyColumns(spot, plan);
  return JSON.stringify(copyOfContent(document.body, alter));
}

/**
 * Puts a decoy column on each side of one. Code that counts cells, from either end, lands on a decoy.
 * @param {Element} spot
 * @param {{column: number, fill: string, swap: boolean}} plan with swap, the decoys have the values and the column has the fill
 * @returns {(el: Element, copy: Copy) => Copy[]}
 */
function withDecoyColumns(spot, { column, fill, swap }) {
  const table = columnsAround(spot);
  if (!table) return unaltered;
  const cells = new Map(table.lines().flatMap((all) => all.map((cell) => /** @type {const} */ ([cell, all]))));
  return (el, copy) => {
    const all = cells.get(el);
    if (!all || typeof copy === 'string') return [copy];
    /** @param {Copy} cell @param {string} name @param {number} by */
    const raised = (cell, name, by) =>
      attrOf(el, name) && typeof cell !== 'string' ? { ...cell, attributes: { ...cell.attributes, [name]: String(Number(attrOf(el, name)) + by) } } : cell;
    if (all[column] !== el) return [raised(copy, 'aria-colindex', all.indexOf(el) > column ? 2 : 0)];
    if (all.indexOf(el) !== all.lastIndexOf(el)) return [raised(raised(copy, 'colspan', 2), 'aria-colspan', 2)];
    // A class or a test id that only this column has is a way to find it, and stays with it.
    const others = all.filter((cell) => cell !== el).flatMap(withDescendants);
    const shared = (/** @type {string} */ name, /** @type {string} */ value) =>
      name.endsWith('rowspan') ? value : value.split(/\s+/).filter((word) => others.some((other) => attrOf(other, name)?.split(/\s+/).includes(word))).join(' ') || undefined;
    const isHeader = table.headers[column].includes(el);
    const decoy = rewordedCopy(copy, (text) => (isHeader ? DECOY_NONSENSE : swap ? text : fill), shared);
    const index = attrOf(el, 'aria-colindex');
    return [decoy, swap && !isHeader ? rewordedCopy(copy, () => fill) : copy, decoy].map((cell, i) => (index ? raised(cell, 'aria-colindex', i) : cell));
  };
}

/**
 * Puts a decoy row, which lacks the key, on each side of the row that has it.
 * @param {Element} spot
 * @param {{key: string, fill: string, swap: boolean}} plan with swap, the decoys have the values and the row has only its key
 * @returns {(el: Element, copy: Copy) => Copy[]}
 */
function withDecoyRows(spot, { key, fill, swap }) {
  const [around] = rowsAround(spot);
  if (!around) return unaltered;
  const parts = ownPartsOf(around.row);
  const pattern = readingPattern(key, 'words', 'gi');
  const keyless = (/** @type {string} */ text) => text.replace(pattern, DECOY_NONSENSE);
  const onlyKey = (/** @type {string} */ text) => text.match(pattern)?.[0] ?? fill;
  // An attribute that no other row has, such as data-id=7, is a way to find this one.
  const others = around.list.filter((other) => other !== around.row).slice(0, 5).flat().flatMap(withDescendants);
  const shared = (/** @type {string} */ name, /** @type {string} */ value) =>
    name === 'class' || others.some((other) => attrOf(other, name) === value) ? keyless(value) : undefined;
  /** @type {Copy[]} */
  const copies = [];
  return (el, copy) => {
    if (!parts.includes(el)) return [copy];
    if (copies.push(copy) < parts.length) return [];
    const decoy = copies.map((each) => rewordedCopy(each, swap ? keyless : () => fill, shared));
    return [...decoy, ...copies.map((each) => (swap ? rewordedCopy(each, onlyKey) : each)), ...decoy];
  };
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
    const left = listHas('value alt', name) ? reword(value) : listHas('style role type', name) ? value : mark(name, value);
    return left === undefined ? [] : [[name, left]];
  });
  return { tag: copy.tag, attributes: Object.fromEntries(attributes), children: copy.children.map((child) => rewordedCopy(child, reword, mark)) };
}
