// The row and the column that a value stands in. A row may be a list item, a card, a plain div, or one line of a CSS grid.

/** @typedef {Element[]} Row One element, and the cells that reach down into it; or the cells of a line. */

/** The most elements of one thing that are read for its words. */
const MOST_READ = 300;

/** The first words that el shows, with those typed into its fields. @param {Element} el */
function leadingWords(el) {
  let left = MOST_READ;
  return foldSpace(plainText(readText(el, (part) => (left-- > 0 ? wordsTypedInto(part) : ''))));
}

/** @param {Element} el */
function wordsTypedInto(el) {
  return el instanceof HTMLInputElement && el.type === 'text' && !isPasswordField(el) ? el.value : undefined;
}

/** @param {string} text */
function seekWords(text) {
  return seek(text, 'words');
}

/** @param {Row} row @param {string} text */
function showsWords(row, text) {
  const sought = text.trim() && oncePerPass(seekWords, text);
  const isTyped = (/** @type {Element} */ el) => !!sought && sought.pattern.test(wordsTypedInto(el) ?? '');
  return !!sought && row.some((el) => sought.mayBeIn(el) && (lineWith(el, sought) !== '' || isTyped(el) || selectDrawn(el, 'input').some(isTyped)));
}

/** The innermost elements at the locator that show text. With no such text, the locator's own. @param {Question} q @param {string} text */
function spotsOf(q, text) {
  const found = probeAll(q);
  const spots = text.trim() ? found.flatMap((el) => holdersOf(el, oncePerPass(seekWords, text))) : [];
  return spots.length ? spots : found;
}

/** The lines of a CSS grid whose cells have no element for their row. @param {Element} parent @returns {Row[]} */
function linesOfFlatGrid(parent) {
  if (!styleOf(parent).display.endsWith('grid') || matchesCSS(parent, 'body, dl, form, fieldset, :has(> label)')) return [];
  const cells = shownChildrenOf(parent);
  // A grid of cards has a whole thing in each cell.
  if (cells.slice(0, 20).filter((cell) => drawnTextsOf(cell).length > 1).length * 2 >= Math.min(cells.length, 20)) return [];
  /** @type {Row[]} */
  const lines = [];
  cells.forEach((cell, i) => (i === 0 || isAbove(cells[i - 1].getBoundingClientRect(), cell.getBoundingClientRect()) ? lines.push([cell]) : lines.at(-1)?.push(cell)));
  return lines.length > 1 && lines[0].length > 1 && lines[1].length === lines[0].length ? lines : [];
}

/** Maps each child of parent that is a row, or a part of one, to that row and to all the rows of its list. @param {Element} parent */
function rowsByChild(parent) {
  const children = drawnChildrenOf(parent).filter((node) => node instanceof Element);
  const marked = children.filter((el) => matchesCSS(el, ITEMS));
  const lines = marked.length > 0 ? [] : linesOfFlatGrid(parent);
  const partsOf = (/** @type {Element} */ el) => drawnTextsOf(el).length + selectCSS(el, 'input[type=text], input:not([type])').length;
  const isLine = (/** @type {Element} */ el) => (matchesCSS(el, ROWS) ? isDrawn(el) && !isHeaderRow(el) : partsOf(el) > 1);
  const spans = marked.length > 0 && matchesCSS(marked[0], ROWS) ? oncePerPass(spannedSlotsOf, tableOf(marked[0])) : null;
  const items = lines.length > 0 ? [] : (marked.length > 0 ? marked : [...oncePerPass(likeChildrenOf, parent)]).filter(isLine);
  const list = lines.length > 0 ? lines : items.map((el) => [el, ...(spans?.get(el) ?? []).filter((cell) => !liesIn(cell, el))]);
  const isList = list.length > 1 || marked.length > 0;
  return new Map(isList ? list.flatMap((row) => ownPartsOf(row).map((el) => /** @type {const} */ ([el, { row, list }]))) : []);
}

/** @param {Row} row */
function ownPartsOf(row) {
  return row.filter((el) => pointParent(el) === pointParent(row[0]));
}

/** The rows that hold el, innermost first, each with all the rows of its list. @param {Element} el */
function rowsAround(el) {
  return selfAndAncestors(el, document.body).flatMap((at) => {
    const parent = pointParent(at);
    return (parent && oncePerPass(rowsByChild, parent).get(at)) || [];
  });
}

/** @param {Element} el @param {Row} row */
function liesInRow(el, row) {
  return selfAndAncestors(el).some((at) => row.includes(at));
}

/**
 * Detects a check on the wrong row: returns a key, such as "Bob", that another row has and the row of the text lacks, or ''. Unless
 * `bound` is set, it ignores a key that also shows outside the list, as a title does, or that follows a caption.
 * @param {Question} q
 * @param {string} text
 * @param {{keys: string[], terms: string[], bound: boolean}} about the terms are all that the sentence says
 */
function inspectOtherRow(q, text, { keys, terms, bound }) {
  /** @param {Row[]} list @param {string} key */
  const isAlsoOutside = (list, key) => {
    const [parts, sought] = [new Set(list.flat()), oncePerPass(seekWords, key)];
    return isReadIn(sought, readText(document.documentElement, (part) => (parts.has(part) ? '' : undefined)));
  };
  /** @param {Row} row @param {string} key */
  const isCaptioned = (row, key) => {
    const texts = row.flatMap(drawnTextsOf);
    return texts.length === 2 && !oncePerPass(seekWords, key).pattern.test(texts[0].data);
  };
  /** @type {Map<Row[], Map<string, Row[]>>} */
  const known = new Map();
  /** @param {Row[]} list @param {string} key */
  const rowsWith = (list, key) => {
    const byKey = known.get(list) ?? new Map();
    if (!byKey.has(key)) {
      const rows = list.values().filter((other) => showsWords(other, key) && (bound || !isCaptioned(other, key))).take(20).toArray();
      known.set(list, byKey.set(key, rows.length > 0 && !bound && isAlsoOutside(list, key) ? [] : rows));
    }
    return /** @type {Row[]} */ (byKey.get(key));
  };
  /** @param {Element} spot */
  const keyElsewhere = (spot) => {
    for (const { row, list } of rowsAround(spot)) {
      // "Role | Admin" is rightly read beside "Name | Ada" when the sentence says "role".
      const isChosen = (/** @type {Row} */ other) => !bound && terms.some((term) => showsWords(row, term) && !showsWords(other, term));
      const headsColumn = (/** @type {Row} */ other, /** @type {string} */ key) =>
        other === list[0] && showsWords(slotsOfRow(other).slice(slotsOfRow(row).findIndex((cell) => liesIn(spot, cell))).slice(0, 1), key) && !nativeDOM.previousElement.call(other[0]);
      const isOwn = (/** @type {string} */ key) => showsWords(row, key) || rowsWith(list, key).some((other) => liesInRow(spot, other));
      const rival = keys.find((key) => !isOwn(key) && rowsWith(list, key).some((other) => !isChosen(other) && !headsColumn(other, key)));
      if (rival) return rival;
    }
    return '';
  };
  const spots = spotsOf(q, text);
  return spots.length && spots.every(keyElsewhere) ? keyElsewhere(spots[0]) : '';
}

/** The cell in each column of a row. @param {Row} row */
function slotsOfRow(row) {
  if (matchesCSS(row[0], ROWS) && oncePerPass(cellsOf, row[0]).length > 0) return slotsOf(row[0]);
  return ownPartsOf(row).length > 1 ? row : childElementsOf(row[0]);
}

/**
 * @typedef {object} Columns A table, or rows that are laid out as one.
 * @property {Element[][]} headers Those above each column.
 * @property {() => Element[][]} lines The slots of each row, with those of the headers.
 * @property {number} column That of the element which was asked about, or -1.
 * @property {boolean} marked The markup calls them headers. Otherwise they may be a first row of data.
 * @property {boolean} [spanned] Some cell spans rows.
 */

/** @param {Element} el @returns {Columns | null} */
function columnsAround(el) {
  const place = placeInGrid(el);
  const { head, rows } = place ? gridOf(place.table) : { head: [], rows: [] };
  if (place && head.length > 0) {
    const lines = () => [...new Set([...head, ...rows])].map(slotsOf);
    const spans = oncePerPass(spannedSlotsOf, place.table) ?? [];
    const spanned = [...spans].some(([row, slots]) => !head.includes(row) && slots.some((cell) => !liesIn(cell, row)));
    return { headers: [...oncePerPass(headersOf, place.table)].map((each) => each ?? []), lines, column: head.includes(place.row) ? -1 : place.column, marked: true, spanned };
  }
  for (const { row, list } of rowsAround(el)) {
    const slots = slotsOfRow(row);
    const before = nativeDOM.previousElement.call(list[0][0]) ?? nativeDOM.previousElement.call(pointParent(row[0]) ?? row[0]);
    const headers = [before && childElementsOf(before), list[0] !== row && slotsOfRow(list[0])].find((cells) => cells && cells.length === slots.length && looksLikeHeaders(cells));
    const column = slots.findIndex((cell) => liesIn(el, cell));
    if (headers) return { headers: headers.map((cell) => [cell]), lines: () => [headers, ...list.map(slotsOfRow)], column, marked: false };
  }
  return null;
}

/** Needs three cells, since two may be a caption and its value. @param {Element[]} cells */
function looksLikeHeaders(cells) {
  return cells.length > 2 && !cells.some((cell) => /\d/.test(fullText(cell)) || tagOf(cell) === 'th');
}

/** Names each column by its lowest header, or by all of them if another has that one too. @param {Element[][]} headers */
function columnNames(headers) {
  const lowest = headers.map((each) => namesOfColumn(each.slice(-1))[0] ?? '');
  return lowest.map((name, i) => clip(foldSpace(lowest.indexOf(name) === lowest.lastIndexOf(name) ? name : (namesOfColumn(headers[i]).at(-1) ?? '')), 60));
}

/**
 * See the Go type surroundings in the gate.
 * @param {Question} q
 * @param {string} text
 * @param {string[]} terms
 */
function inspectSurroundings(q, text, terms) {
  const spots = spotsOf(q, text);
  const heldBy = (/** @type {Row} */ row) => terms.filter((term) => showsWords(row, term));
  const page = [document.documentElement];
  const rows = spots.map((spot) => rowsAround(spot)[0]);
  const held = rows.map((found) => oncePerPass(heldBy, found?.row ?? page));
  const best = held.reduce((most, each, i) => (each.length > held[most].length ? i : most), 0);
  const { row, list } = rows[best] ?? {};
  const table = spots.length ? columnsAround(spots[best]) : null;
  const found = probeAll(q);
  return {
    inRow: !!row && found.every((el) => liesInRow(el, row)),
    inCell: found.every((el) => closestDrawn(el, CELLS)),
    holds: held[best],
    keys: row && held[best].filter((term) => list?.every((other) => other === row || !showsWords(other, term))),
    headers: table && columnNames(table.headers),
    marked: table?.marked,
    spanned: table?.spanned,
    column: table?.column ?? -1,
    spot: best,
  };
}
