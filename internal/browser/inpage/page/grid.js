// Tables as grids: a cell fills every slot that it spans, and a column has every header above it.

const TABLES = 'table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]';
const ROWS = 'tr, [role=row]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
/** What a table or a list says in place of its content. */
const EMPTY_NOTICE = /^\s*(no|nothing) .*\b(found|yet|here|available|data|items|records|results|to show)[^a-z]*$/i;

/**
 * @typedef {object} Grid
 * @property {Element[]} rows All of the table's own, in the order of the markup.
 * @property {Element[]} head The rows of headers, which a table that scrolls may keep in another table.
 */

/** Whether el is a row of a table, by its markup or as it is drawn. @param {Element} el */
function isRow(el) {
  return matchesCSS(el, ROWS) || drawnRows().has(el);
}

/** @param {Element} row */
function tableOf(row) {
  return drawnRowOf(row)?.head ?? closestDrawn(pointParent(row), TABLES) ?? pointParent(row) ?? row;
}

/** @param {Element} table @returns {Grid} */
function gridOf(table) {
  const own = oncePerPass(ownGridOf, table);
  return own.head.length > 0 ? own : { ...own, head: oncePerPass(headApartFrom, table) };
}

/** @param {Element} table @returns {Grid} */
function ownGridOf(table) {
  if (drawnRowOf(table)) return { rows: [...drawnRows().keys()].filter((row) => tableOf(row) === table), head: [table] };
  // A table that scrolls measures its columns with a row that is hidden from readers.
  const rows = rowsUnder(table).filter((row) => tableOf(row) === table && attrOf(row, 'aria-hidden') !== 'true');
  const titlesGroup = (/** @type {number} */ i) => i > 0 && cellsOf(rows[i]).length === 1 && cellsOf(rows[i - 1]).length > 1 && spanOf(cellsOf(rows[i])[0], 'col') >= cellsOf(rows[i - 1]).length;
  const body = rows.findIndex((row, i) => !isHeaderRow(row) || titlesGroup(i));
  return { rows, head: body < 0 ? rows : rows.slice(0, body) };
}

/** @param {Element} table */
function headApartFrom(table) {
  for (const above of selfAndAncestors(table, document.body).slice(1, 7)) {
    const others = selectDrawn(above, TABLES).filter((other) => other !== table && !liesIn(other, table));
    if (others.length === 0) continue;
    const { rows, head } = oncePerPass(ownGridOf, others[0]);
    return others.length === 1 && head.length === rows.length ? head : [];
  }
  return [];
}

/** @param {SearchRoot} root */
function rowsUnder(root) {
  const drawn = [...drawnRows().keys()].filter((row) => !(root instanceof Element) || (row !== root && liesIn(row, root)));
  return [...drawn, ...selectDrawn(root, ROWS).filter((row) => roleOf(row) === 'row' && partsOfRow(row)[0] === row && !isItemByMarkupOnly(row))];
}

/**
 * The elements that make up a row. A grid with pinned columns has several side by side, of which the first stands for the row.
 * @template {SearchRoot} T
 * @param {T} row For anything but a row, it is its own only part.
 * @returns {(T | Element)[]}
 */
function partsOfRow(row) {
  const index = row instanceof Element && attrOf(row, 'aria-rowindex');
  if (!index || !matchesCSS(row, ROWS)) return [row];
  const parts = oncePerPass(rowsByIndex, tableOf(row)).get(index) ?? [];
  const isLevel = (/** @type {Element} */ other) => Math.abs(other.getBoundingClientRect().top - row.getBoundingClientRect().top) < 2;
  return parts.length > 1 && parts.length < 5 && parts.every(isLevel) ? parts : [row];
}

/** The rows that continue a row in other tables: those that stand right beside its own, and line up with it row for row. @param {Element} row */
function rowsLevelWith(row) {
  if (!matchesCSS(row, ROWS)) return [];
  const level = oncePerPass(tablesLevelWith, tableOf(row));
  return level.length > 0 ? level.flatMap((rows) => rows[oncePerPass(shownDataRows, tableOf(row)).indexOf(row)] ?? []) : [];
}

/** @param {Element} table @returns {Element[][]} The data rows of each. */
function tablesLevelWith(table) {
  const WIDEST_GAP = 32;
  const isBeside = (/** @type {Element} */ other) => Math.abs(Math.max(boxOf(other).left - boxOf(table).right, boxOf(table).left - boxOf(other).right)) <= WIDEST_GAP;
  return selectDrawn(document, TABLES).filter(isBeside).map(shownDataRows).filter((rows) => {
    const own = oncePerPass(shownDataRows, table);
    return rows.length === own.length && rows.every((other, i) => !isAbove(boxOf(other), boxOf(own[i])) && !isAbove(boxOf(own[i]), boxOf(other)));
  });
}

/** @param {Element} table */
function shownDataRows(table) {
  return gridOf(table).rows.filter((row) => isDataRow(row) && isShown(row));
}

/** @param {Element} table */
function rowsByIndex(table) {
  const rows = selectDrawn(table, '[aria-rowindex]').filter((row) => matchesCSS(row, ROWS) && tableOf(row) === table && childElementsOf(row).length > 0 && isRendered(row));
  return Map.groupBy(rows, (row) => attrOf(row, 'aria-rowindex'));
}

/** A row's own cells. One that is not displayed takes no slot. @param {Element} row */
function cellsOf(row) {
  const drawn = drawnRowOf(row);
  if (drawn) return drawn.cells;
  const cells = partsOfRow(row).flatMap((part) => {
    const children = drawnChildrenOf(part).filter((node) => node instanceof Element);
    return children.every((el) => matchesCSS(el, CELLS)) ? children : outermostOf(selectDrawn(part, CELLS));
  });
  const displayed = cells.filter((cell) => styleOf(cell).display !== 'none');
  return /flex|grid/.test(styleOf(row).display) ? displayed.sort((a, b) => Number(styleOf(a).order) - Number(styleOf(b).order)) : displayed;
}

/** @param {Element} row */
function isHeaderRow(row) {
  if (drawnRowOf(row)) return tableOf(row) === row;
  if (matchesCSS(row, 'thead > *')) return true;
  if (selectDrawn(row, 'th, [role=columnheader]').length === 0) return !row.previousElementSibling && oncePerPass(readsAsHeaders, row);
  const heads = oncePerPass(cellsOf, row).map((cell) => roleOf(cell) === 'columnheader');
  // The corner above a column of row headers, or of checkboxes, may be a plain cell.
  return heads.includes(true) && heads.filter(Boolean).length * 2 >= heads.length && (heads.length < 2 || heads[1]);
}

/**
 * Whether a table's first row is a header row though it has no <th>. Its cells must be short and have no digits. It must also be
 * bold where the rows below are not, or differ from them in several ways: by its class, or by lacking numbers or controls.
 * @param {Element} row
 */
function readsAsHeaders(row) {
  const table = closestDrawn(row, 'table');
  const cells = oncePerPass(cellsOf, row);
  if (!(table instanceof HTMLTableElement) || table.rows[0] !== row || cells.length < 2 || selectDrawn(row, `button, ${FIELDS}`).some((el) => !matchesCSS(el, '[type=checkbox]'))) return false;
  const named = cells.flatMap((cell, at) => (textAsRead(cell) ? [at] : []));
  if (named.length < 2 || !named.every((at) => /^\D{1,40}$/.test(textAsRead(cells[at])))) return false;
  const below = Array.prototype.slice.call(table.rows, 1, 13).filter((other) => oncePerPass(cellsOf, other).length === cells.length);
  /** @param {(cell: Element) => boolean} test @param {number} at */
  const onlyBelow = (test, at) => !test(cells[at]) && below.every((other) => test(oncePerPass(cellsOf, other)[at]));
  const isLight = (/** @type {Element} */ cell) => [cell, ...selectDrawn(cell, '*')].some((el) => ownTextRuns(el).length > 0 && Number(styleOf(el).fontWeight) < 600);
  const hasControl = (/** @type {Element} */ cell) => selectDrawn(cell, CONTROLS).length > 0;
  // A link where the other rows have theirs makes it one of them, such as a message that is bold until it is read.
  if (below.length === 0 || named.some((at) => hasControl(cells[at]) && hasControl(oncePerPass(cellsOf, below[0])[at]))) return false;
  if (named.every((at) => !isLight(cells[at])) && named.some((at) => onlyBelow(isLight, at))) return true;
  const differences = [
    ...named.flatMap((at) => [onlyBelow((cell) => /\d/.test(textAsRead(cell)), at), onlyBelow(hasControl, at)]),
    !!row.className && below.every((other) => other.className !== row.className),
  ];
  return named.length > 2 && differences.filter(Boolean).length >= (below.length > 1 ? 2 : 3);
}

/** Whether a row is neither headers, a footer, a spacer, nor a notice that there is nothing. @param {Element} row */
function isDataRow(row) {
  if (isHeaderRow(row) || matchesCSS(row, 'tfoot > *, [aria-hidden=true]')) return false;
  const cells = oncePerPass(cellsOf, row);
  if (cells.length > 1 || isRecalled(row)) return true;
  const { head, rows } = gridOf(tableOf(row));
  const isWide = [...head, ...rows.slice(0, 2)].some((other) => oncePerPass(cellsOf, other).length > 1) || (cells[0] && spanOf(cells[0], 'col') > 1);
  return new Set(slotsOf(row)).size > 1 || !((isWide && cells.length === 1) || EMPTY_NOTICE.test(textAsRead(row)));
}

/** @param {Element} cell @param {'row' | 'col'} way */
function spanOf(cell, way) {
  const span = parseInt(attrOf(cell, `${way}span`) ?? attrOf(cell, `aria-${way}span`) ?? '1');
  return span === 0 && way === 'row' ? Infinity : Math.min(Math.max(span || 1, 1), way === 'col' ? 1000 : Infinity);
}

/** The cell in each column of a row, with those that reach down into it. @param {Element} row @returns {Element[]} It may have holes. */
function slotsOf(row) {
  const table = tableOf(row);
  return oncePerPass(spannedSlotsOf, table)?.get(row) ?? placeCells(row, []);
}

/** @param {Element} row @param {Element[]} slots those that are taken already */
function placeCells(row, slots) {
  let at = 0;
  for (const cell of oncePerPass(cellsOf, row)) {
    while (slots[at]) at++;
    at = (Number(attrOf(cell, 'aria-colindex')) || at + 1) - 1;
    for (let left = spanOf(cell, 'col'); left > 0; left--) slots[at++] = cell;
  }
  return slots;
}

/** The slots of every row, or null if no cell spans rows and each row can be read by itself. @param {Element} table */
function spannedSlotsOf(table) {
  if (selectDrawn(table, '[rowspan]:not([rowspan="1"]), [aria-rowspan]:not([aria-rowspan="1"])').length === 0) return null;
  /** @type {Map<Element, Element[]>} */
  const all = new Map();
  /** @type {Map<Element, number>} The last row that each cell reaches. */
  const ends = new Map();
  /** @type {Element[]} */
  let above = [];
  oncePerPass(ownGridOf, table).rows.filter((row) => styleOf(row).display !== 'none').forEach((row, i, rows) => {
    /** @type {Element[]} */
    const slots = [];
    const sameGroup = tagOf(row) !== 'tr' || (i > 0 && parentOf(row) === parentOf(rows[i - 1]));
    above.forEach((cell, at) => sameGroup && (ends.get(cell) ?? 0) >= i && (slots[at] = cell));
    for (const cell of oncePerPass(cellsOf, row)) ends.set(cell, i + spanOf(cell, 'row') - 1);
    all.set(row, (above = placeCells(row, slots)));
  });
  return all;
}

/** The headers above each column of a table, from the top down. @param {Element} table */
function headersOf(table) {
  /** @type {Element[][]} */
  const columns = [];
  for (const row of gridOf(table).head) slotsOf(row).forEach((cell, at) => (columns[at] ??= []).includes(cell) || columns[at].push(cell));
  return columns;
}

/** What a column may be called: by each header, by the first line of one, or by all of them together. @param {Element[]} headers */
function namesOfColumn(headers) {
  const each = headers.map((header) => (textAsRead(header) || nameOf(header)).replace(/[▲▼△▽↑↓↕⇅▴▾]/g, '').trim());
  const own = headers.flatMap((header) => [header, ...selectDrawn(header, '*')].flatMap(ownTextRuns)).filter((run) => each.some((name) => name.toLowerCase().startsWith(foldSpaceAndCase(run))));
  return [...new Set([...each, ...own.map(foldSpace), each.join(' ')])].filter(Boolean);
}

/** The cell of a row that stands in a column. @param {Element} row @param {number} column @returns {Element | undefined} */
function cellAt(row, column) {
  const table = tableOf(row);
  const [slots, headers] = [slotsOf(row), oncePerPass(headersOf, table)];
  const header = headers[column]?.at(-1);
  // The headers may have one more, above the scroll bar.
  const even = slots.length === headers.length || (slots.length === headers.length - 1 && headers[slots.length].every((cell) => !textAsRead(cell)));
  const counted = (even && !drawnRowOf(row)) || matchesCSS(row, 'tr') && header && closestDrawn(header, 'table') === table || slots.some((cell) => attrOf(cell, 'aria-colindex'));
  if (counted || !header) return slots[column];
  // The markup does not tie these cells to the headers, so go by their position on the screen.
  const { left, right } = header.getBoundingClientRect();
  return slots.find((cell) => cell.getBoundingClientRect().left <= (left + right) / 2 && (left + right) / 2 < cell.getBoundingClientRect().right);
}

/** Where el stands in a table, or null. @param {Element} el */
function placeInGrid(el) {
  const cell = closestDrawn(el, CELLS);
  const part = closestDrawn(cell ?? el, ROWS);
  if (!part || roleOf(part) !== 'row') return null;
  const [row] = partsOfRow(part);
  const table = tableOf(row);
  const headers = oncePerPass(headersOf, table);
  const column = cell ? headers.findIndex((_, at) => cellAt(row, at) === cell) : -1;
  return { table, row, cell, column, headers: headers[column] ?? [] };
}

/** Puts things in rows in the order on the screen. A grid may move its rows by style, and leave the markup as it is. @param {Element[]} things */
function fromTopDown(things) {
  const isMoved = (/** @type {Element} */ el) => /translate|top:|order:/.test(attrOf(closestDrawn(el, `${ROWS}, li, [role=listitem]`) ?? el, 'style') ?? '');
  const reversed = (/** @type {Element} */ el) => selfAndAncestors(el).slice(1, 4).some((above) => styleOf(above).flexDirection.endsWith('reverse'));
  if (things.length < 2 || !(things.some(isMoved) || reversed(things[0]))) return things;
  return things.toSorted((a, b) => Number(readsBefore(b, a)) - Number(readsBefore(a, b)));
}
