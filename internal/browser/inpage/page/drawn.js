// Tables that are only drawn: plain boxes that stand in columns, under a line of titles. grid.js reads them as it does any table.

/**
 * @typedef {object} DrawnRow
 * @property {Element} head The line of titles, which stands for the table.
 * @property {Element[]} cells
 */

/** How far the edges of two cells in one column may differ. */
const COLUMN_SLACK = 3;

/** What el is in a drawn table, if it is one of its rows. @param {Element} el */
function drawnRowOf(el) {
  return matchesCSS(el, `${ROWS}, ${CELLS}, ${TABLES}`) ? undefined : drawnRows().get(el);
}

/** The rows of every drawn table, the heads too. A page that marks up a table with its headers has none. */
function drawnRows() {
  return inOnePass(() => oncePerPass(findDrawnRows, document));
}

function drawnCells() {
  return new Set([...drawnRows().values()].flatMap(({ cells }) => cells));
}

/** @returns {Map<Element, DrawnRow>} */
function findDrawnRows() {
  const all = new Map();
  const headsColumns = (/** @type {Element} */ row) => !row.previousElementSibling && isShown(row) && !layerOf(row) && isHeaderRow(row) && cellsOf(row).length > 1;
  if (selectDrawn(document, ROWS).some(headsColumns)) return all;
  for (const line of selectDrawn(document, 'div, p, li, header').filter((el) => el.childElementCount > 1 && mayBeTitles(el))) {
    const cells = closestDrawn(line, 'nav, [role=tablist], [role=toolbar], [role=menu]') || selfAndAncestors(line).some((el) => all.has(el)) ? [] : (cellsInLine(line) ?? []);
    const titles = cells.filter((cell) => /\p{L}/u.test(textAsRead(cell)));
    const rows = titles.length > 1 ? rowsBelow(line, titles) : [];
    if (rows.length === 0 || isRowLike(rows[0], line, titles)) continue;
    all.set(line, { head: line, cells });
    for (const row of rows) all.set(row, { head: line, cells: cellsInLine(row) ?? [row] });
  }
  return all;
}

/** Whether el's children have only a few words each, and no numbers. It does not ask for the layout. @param {Element} el */
function mayBeTitles(el) {
  const isTitle = (/** @type {Element} */ cell) => {
    const text = oncePerPass(rawTextOf, cell).trim();
    return !text || (/^\D{1,40}$/.test(text) && !matchesCSS(cell, 'label, :has(label[for], select, textarea, input:not([type=checkbox]))'));
  };
  return el.childElementCount < 40 && childElementsOf(el).every(isTitle);
}

/** The boxes that stand side by side in el, or in the one box that it wraps. Null if there are not several. @param {Element} el @returns {Element[] | null} */
function cellsInLine(el) {
  const cells = drawnChildrenOf(el).filter((node) => node instanceof Element).filter((cell) => isRendered(cell) && boxOf(cell).width > 0 && !/absolute|fixed/.test(styleOf(cell).position));
  if (cells.length === 1) return cellsInLine(cells[0]);
  return cells.length > 1 && cells.every((cell, i) => i === 0 || boxOf(cell).left >= boxOf(cells[i - 1]).right - COLUMN_SLACK) ? cells : null;
}

/** @param {Element} el */
function boxOf(el) {
  return Element.prototype.getBoundingClientRect.call(el);
}

/**
 * The cell of a row under each title, or null if one has none. Two titles need both edges of their cells, since any line may have
 * something at its left end and something at its right.
 * @param {Element} row
 * @param {Element[]} titles
 */
function cellsUnder(row, titles) {
  const cells = boxOf(row).bottom > boxOf(titles[0]).bottom || styleOf(row).display === 'contents' ? (cellsInLine(row) ?? []) : [];
  const under = titles.map((title) => cells.find((cell) => {
    const shared = /** @type {const} */ (['left', 'right']).filter((side) => Math.abs(boxOf(cell)[side] - boxOf(title)[side]) <= COLUMN_SLACK);
    return shared.length >= (titles.length > 2 ? 1 : 2);
  }));
  return under.every((cell) => cell !== undefined) ? under : null;
}

/** The rows under a line of titles. The first must come right after it, and look different. @param {Element} line @param {Element[]} titles */
function rowsBelow(line, titles) {
  const looksLikeTitles = (/** @type {Element[]} */ cells) => {
    const worded = cells.flatMap((cell, at) => (letteringOf(cell) ? [letteringOf(cell) === letteringOf(titles[at])] : []));
    return worded.filter(Boolean).length * 2 >= worded.length;
  };
  /** @type {Element[]} */
  const rows = [];
  /** Adds the rows in el, and reports whether the table goes on after it. @param {Element} el @returns {boolean} */
  const collect = (el) => {
    if (!isDrawn(el) || holdsNoText(el) || !/\S/.test(oncePerPass(rawTextOf, el))) return true;
    const [cells, last] = [cellsUnder(el, titles), rows.at(-1)];
    if (cells && looksLikeTitles(cells) && (!last || mayBeTitles(el))) return false;
    const lacksACell = !cells && last && pointParent(last) === pointParent(el) && shapeOf(last) === shapeOf(el) && cellsInLine(el);
    if (cells || lacksACell) return rows.push(el) > 0;
    if (matchesCSS(el, HEADINGS) || (!last && ownTextRuns(el).some((run) => run.trim()))) return false;
    return drawnChildrenOf(el).every((child) => !(child instanceof Element) || collect(child));
  };
  for (const above of selfAndAncestors(line, document.body).slice(0, 4)) {
    if (!siblingsAfter(above).every(collect) || rows.length > 0) break;
  }
  return rows;
}

/**
 * Whether a line is only the row before another, which stands out since it is selected or unread. It is if it has that row's words or
 * pictures. If it is built as that is, it also is unless it lacks its numbers or controls.
 * @param {Element} row
 * @param {Element} line
 * @param {Element[]} titles
 */
function isRowLike(row, line, titles) {
  const has = (/** @type {string} */ css) => [line, row].map((el) => selectDrawn(el, css).length > 0);
  const repeats = (cellsUnder(row, titles) ?? []).some((cell, at) => textAsRead(cell) === textAsRead(titles[at])) || has('img').every(Boolean);
  const [hasControl, rowHasControl] = has(CONTROLS);
  const differs = /\d/.test(textAsRead(row)) || (rowHasControl && !hasControl);
  return repeats || (!differs && pointParent(line) === pointParent(row) && shapeOf(line) === shapeOf(row));
}

/** How the first words in a cell are printed, or ''. @param {Element} cell */
function letteringOf(cell) {
  const holder = drawnTextsOf(cell)[0]?.parentElement;
  if (!holder) return '';
  const { fontWeight, fontSize, color, textTransform } = styleOf(holder);
  return [fontWeight, fontSize, color, textTransform].join();
}

/** The box that holds the rows of each drawn table, and no other text. */
function drawnTables() {
  return [...Map.groupBy(drawnRows().keys(), (row) => drawnRows().get(row)?.head).values()].flatMap((rows) =>
    [rows, rows.slice(1)].flatMap((held) => {
      const box = selfAndAncestors(pointParent(held[0])).find((above) => liesIn(held[held.length - 1], above));
      return box && drawnTextsOf(box).length === held.flatMap(drawnTextsOf).length ? [box] : [];
    }).slice(0, 1));
}
