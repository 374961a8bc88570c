// A table's row as one line of the snapshot.

/** With more things in it than this, a cell is a part of the layout, and is listed below its row. */
const MOST_IN_CELL = 6;

/**
 * One column of a row's line.
 * @typedef {object} RowSlot
 * @property {OutlineNode} cell
 * @property {OutlineNode[]} inline its texts and named controls, which are printed on the row's line
 * @property {OutlineNode[]} below the rest
 * @property {number} span
 */

/** @param {OutlineNode} row @param {OutlineNode[]} cells @returns {OutlineNode} */
function outlineRow(row, cells) {
  if (row.clickable) for (const cell of cells) cell.clickable = false;
  const own = new Map(cells.map((cell) => [cell.el, slotOfCell(cell)]));
  const el = /** @type {Element} */ (row.el);
  /** @type {RowSlot[]} */
  const slots = [];
  const columns = slotsOf(el);
  const fillsRow = new Set(columns).size === 1;
  for (const cell of columns) {
    const last = slots.at(-1);
    // A column with no cell keeps its place, unless the grid draws only a few of very many.
    if (!cell && columns.length > CELL_LIMIT) continue;
    // A header stands over each of its columns, and a cell that reaches down belongs to each of its rows.
    if (cell && last?.cell.el === cell && (last.cell.kind !== 'columnheader' || fillsRow)) last.span++;
    else slots.push(own.get(cell) ?? slotOfCell(outlineNode('cell', cell ?? null, { text: cell ? maskSecrets(foldSpace(textAsRead(cell))) : '' })));
  }
  const placed = new Set(slots);
  slots.push(...[...own.values()].filter((slot) => !placed.has(slot)));
  return { ...row, cells, slots, children: [...own.values()].flatMap((slot) => slot.below) };
}

/** @param {OutlineNode} cell @returns {RowSlot} */
function slotOfCell(cell) {
  /** @param {OutlineNode} node @returns {OutlineNode[]} */
  const leavesOf = (node) => {
    if (node.text && !node.control && !node.name) return [outlineNode('text', node === cell ? null : node.el, { text: node.text })];
    return node === cell || (listHas('box paragraph', node.kind) && node.children.length) ? node.children.flatMap(leavesOf) : [node];
  };
  // A header's blank handles only resize or move its column.
  const isHandle = (/** @type {OutlineNode} */ node) => cell.kind === 'columnheader' && node.kind === 'clickable' && !node.text && !node.children.length && !namesOfNode(node).length;
  const leaves = leavesOf(cell).filter((node) => !isHandle(node));
  if (leaves.length > MOST_IN_CELL) return { cell, inline: [], below: cell.children, span: 1 };
  const isBrief = (/** @type {OutlineNode} */ node) => !node.children.length && !node.slots && !!(node.name || (node.text && node.kind !== 'editable'));
  return { cell, inline: leaves.filter(isBrief), below: leaves.filter((node) => !isBrief(node)), span: 1 };
}

/** What a sentence may call a slot by. @param {RowSlot} slot */
function wordsOfSlot({ cell, inline }) {
  return [cell.name, ...inline.flatMap((node) => [node.name, node.text, valueOfNode(node)])].filter(Boolean).join(' ');
}

/** A column of a row's line, such as `"Ada" link "Edit"`. @param {RowSlot} slot @param {LineContext} context */
function slotText({ cell, inline, below, span }, context) {
  const short = { ...context, room: Math.min(context.room, 80) };
  const parts = inline.map((node) => {
    if (node.kind !== 'text') return describeNode(node, null, true, short);
    return quoteExcerpt(node.text, 80, context) + (node.el ? flagsText(authoredFlags(node.el)) : '');
  });
  const { el } = cell;
  if (!el) return '""';
  const icon = parts.length || below.length ? undefined : iconOf(el)?.name;
  if (!parts.length && cell.name) parts.push(quoteExcerpt(cell.name, 80, context));
  if (below.length) parts.push('↓');
  const flags = [...stateFlags(cell), ...authoredFlags(el), ...(icon ? [valueFlag('icon', icon)] : []), ...(span > 1 ? [`colspan=${span}`] : [])];
  return (parts.join(' ') || '""') + flagsText(flags);
}
