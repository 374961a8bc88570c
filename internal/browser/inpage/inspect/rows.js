// The row and the column that a value stands in. A row may be a list item, a card or a plain div.

const ROW_CELLS = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';
const ROW_HEADS = 'thead > *,[role=row]:has([role=columnheader]),tr:has(> th):not(:has(> td))';
const ROW_TABLES = 'table,[role=table],[role=grid],[role=treegrid]';

/** Finds text as whole words, in any case. @param {string} text */
function wholeWordPattern(text) {
  const source = foldSpace(text).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${source}(?![\\p{L}\\p{N}])`, 'giu');
}

/** The texts that el shows, one for each text node or filled field. @param {Element} el @returns {string[]} */
function piecesOf(el) {
  if (holdsNoText(el) || styleOf(el).display === 'none') return [];
  if (el instanceof HTMLInputElement) return [targetWords(el)].filter(Boolean);
  return drawnChildrenOf(el).flatMap((node) => {
    if (node instanceof Element) return oncePerPass(piecesOf, node);
    return node instanceof Text && /\S/.test(node.data) ? [foldSpace(node.data)] : [];
  });
}

/** @param {Element} el @param {string} text */
function showsWords(el, text) {
  return wholeWordPattern(text).test(oncePerPass(piecesOf, el).join(' '));
}

/** The innermost elements at the locator that show text. With no such text, the locator's own. @param {Question} q @param {string} text */
function spotsOf(q, text) {
  /** @param {Element} el @returns {Element[]} */
  const within = (el) => {
    if (!showsWords(el, text)) return [];
    const inner = drawnChildrenOf(el).flatMap((child) => (child instanceof Element ? within(child) : []));
    return inner.length ? inner : [el];
  };
  const found = probeAll(q);
  const spots = text ? found.flatMap(within) : [];
  return spots.length ? spots : found;
}

/** What like rows have in common, or '' for an element that is no row. @param {Element} el */
function rowKindOf(el) {
  if (oncePerPass(piecesOf, el).length < 2 || matchesCSS(el, `body,tbody,thead,fieldset,dialog,${ROW_HEADS},${ROW_CELLS}`)) return '';
  if (matchesCSS(el, TARGET_ITEMS)) return tagOf(el);
  // With no class to say so, only the same parts tell two rows from two halves of a layout.
  return shapeOf(el).trim() === tagOf(el) ? [el, ...childElementsOf(el)].map(tagOf).join(' ') : shapeOf(el);
}

/** @param {Element} parent */
function rowsByKind(parent) {
  return Map.groupBy(drawnChildrenOf(parent).filter((child) => child instanceof Element), rowKindOf);
}

/** The rows that hold el, innermost first, each with all the rows of its list. @param {Element} el */
function rowsAround(el) {
  return selfAndAncestors(el).flatMap((row) => {
    const [kind, parent] = [rowKindOf(row), parentOf(row)];
    const list = (kind && parent && oncePerPass(rowsByKind, parent).get(kind)) || [];
    return list.length > 1 || (list.length && matchesCSS(row, TARGET_ITEMS)) ? [{ row, list }] : [];
  });
}

/**
 * Returns a key that another row has and the row of the text lacks, or ''. A key that may not name a row is passed
 * over unless it is bound: one that also stands outside the list, as a title does, or that follows a caption.
 * @param {Question} q
 * @param {string} text
 * @param {{keys: string[], terms: string[], bound: boolean}} about the terms are all that the sentence says
 */
function inspectOtherRow(q, text, { keys, terms, bound }) {
  /** @type {Map<Element[], {key: string, other: Element}[]>} */
  const known = new Map();
  /** @param {Element[]} list */
  const keyedRows = (list) =>
    keys.flatMap((key) => {
      const rows = list.filter((other) => showsWords(other, key));
      const count = (/** @type {Element} */ el) => oncePerPass(piecesOf, el).join(' ').match(wholeWordPattern(key))?.length ?? 0;
      const alsoOutside = () => count(document.documentElement) > rows.reduce((sum, row) => sum + count(row), 0);
      const isCaptioned = (/** @type {Element} */ row) => piecesOf(row).length === 2 && !wholeWordPattern(key).test(piecesOf(row)[0]);
      return (bound ? rows : alsoOutside() ? [] : rows.filter((row) => !isCaptioned(row))).slice(0, 20).map((other) => ({ key, other }));
    });
  /** @param {Element} spot */
  const keyElsewhere = (spot) => {
    for (const { row, list } of rowsAround(spot)) {
      if (!known.has(list)) known.set(list, keyedRows(list));
      // "Role | Admin" is rightly read beside "Name | Ada" when the sentence says "role".
      const isChosen = (/** @type {Element} */ other) => !bound && terms.some((term) => showsWords(row, term) && !showsWords(other, term));
      const rival = known.get(list)?.find(({ key, other }) => !showsWords(row, key) && !isChosen(other) && !headsColumn(other, key, spot));
      if (rival) return rival.key;
    }
    return '';
  };
  const spots = spotsOf(q, text);
  return spots.length && spots.every(keyElsewhere) ? keyElsewhere(spots[0]) : '';
}

/** Whether a row that is not marked as one of headers has key above the spot. @param {Element} other @param {string} key @param {Element} spot */
function headsColumn(other, key, spot) {
  const row = selfAndAncestors(spot).find((each) => parentOf(each) === parentOf(other));
  const header = row && cellsByColumn(other)[cellsByColumn(row).findIndex((cell) => liesIn(spot, cell))];
  return !!header && showsWords(header, key) && !nativeDOM.previousElement.call(other);
}

/**
 * The table that holds el: its row of headers, its other rows, and the row of el. Where no
 * markup says so, as in plain divs, the row before the others may be the one of headers.
 * @param {Element} el
 * @returns {{head: Element, rows: Element[], row: Element} | null}
 */
function tableAround(el) {
  const marked = closestAcross(el, 'tr,[role=row]');
  if (marked) {
    const table = closestAcross(marked, ROW_TABLES) ?? parentOf(marked) ?? marked;
    const found = oncePerPass(headAndRowsOf, table);
    return found && { ...found, row: marked };
  }
  for (const { row, list } of rowsAround(el)) {
    const width = childElementsOf(row).length;
    const before = nativeDOM.previousElement.call(list[0]) ?? nativeDOM.previousElement.call(parentOf(row) ?? row);
    const isHead = (/** @type {Element | null} */ each) => each && each !== row && childElementsOf(each).length === width && looksLikeHeaders(each);
    const head = [before, list[0]].find(isHead);
    if (head) return { head, rows: list.filter((each) => each !== head), row };
  }
  return null;
}

/** Two cells are as likely a caption and its value. @param {Element} row */
function looksLikeHeaders(row) {
  return childElementsOf(row).length > 2 && !/\d/.test(fullText(row)) && !selectCSS(row, 'th').length;
}

/** A table that scrolls may have its headers in another, just before it. @param {Element} table */
function headAndRowsOf(table) {
  const css = 'tr,[role=row]';
  const rows = selectDeep(table, css).filter((row) => (closestAcross(row, ROW_TABLES) ?? table) === table);
  const apart = () => selfAndAncestors(table).slice(1, 4).flatMap((above) => selectDeep(above, 'table:not(:has(tbody td)) > thead > tr'))[0];
  const head = rows.findLast((row, i) => i < 3 && matchesCSS(row, ROW_HEADS)) ?? apart() ?? rows.slice(0, 1).find(looksLikeHeaders);
  return head ? { head, rows: rows.filter((row) => row !== head) } : null;
}

/** The cells of a row, each as often as it spans columns. @param {Element} row */
function cellsByColumn(row) {
  const marked = matchesCSS(row, 'tr') ? [] : outermostOf(selectDeep(row, ROW_CELLS));
  const cells = marked.length ? marked : childElementsOf(row);
  return cells.flatMap((cell) => Array.from({ length: cell instanceof HTMLTableCellElement ? cell.colSpan : 1 }, () => cell));
}

/**
 * See the Go type surroundings in the gate.
 * @param {Question} q
 * @param {string} text
 * @param {string[]} terms
 */
function inspectSurroundings(q, text, terms) {
  const spots = spotsOf(q, text);
  const rows = spots.map((spot) => rowsAround(spot)[0]);
  const held = rows.map((found) => terms.filter((term) => showsWords(found?.row ?? document.documentElement, term)));
  const best = held.reduce((most, each, i) => (each.length > held[most].length ? i : most), 0);
  const { row, list } = rows[best] ?? {};
  const table = spots.length ? tableAround(spots[best]) : null;
  return {
    inRow: !!row,
    holds: held[best],
    keys: row && held[best].filter((term) => list?.every((other) => other === row || !showsWords(other, term))),
    headers: table && cellsByColumn(table.head).map((cell) => clip(piecesOf(cell).join(' '), 60)),
    marked: !!table && matchesCSS(table.head, ROW_HEADS),
    column: table && table.row !== table.head ? cellsByColumn(table.row).findIndex((cell) => liesIn(spots[best], cell)) : -1,
    spot: best,
  };
}
