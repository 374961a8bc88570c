// The outline as data, for Go. Package internal/page says what each field means.

/** The most characters of one text. */
const NODE_TEXT_LIMIT = 1000;

/** The model of this document: its own node, then the others in reading order. */
function listNodes() {
  return inOnePass(() => {
    const root = document.scrollingElement ?? document.documentElement;
    /** @type {object[]} */
    const nodes = [{ role: 'document', key: root && keep(root), text: nodeText(Reflect.get(Document.prototype, 'title', document)), scroll: { x: Math.round(scrollX), y: Math.round(scrollY) } }];
    /** @param {OutlineNode} node @param {number} depth @param {Element | null} holder the nearest element, for a text that has none */
    const list = (node, depth, holder) => {
      const el = node.el ?? holder;
      nodes.push({ depth, ...nodeFacts(node), ...(el && placesOf(el)) });
      for (const child of node.cells ?? node.children) if (!child.repeats) list(child, depth + 1, el);
    };
    for (const node of outlineDocument()) list(node, 1, null);
    return { document: String(performance.timeOrigin), nodes };
  });
}

/** @param {string | null} text */
function nodeText(text) {
  return text ? clip(text, NODE_TEXT_LIMIT) : undefined;
}

/** @param {OutlineNode} node */
function nodeFacts(node) {
  const { el, kind, text, control } = node;
  if (!el) return { role: kind, text: nodeText(text) };
  const names = namesOfNode(node).map((name) => ({ ...name, text: nodeText(name.text) }));
  const states = Object.entries(statesOfNode(node)).map(([state, value]) => [state, nodeText(value)]);
  const [x, y] = ['scrollLeft', 'scrollTop'].map((name) => Math.round(Reflect.get(Element.prototype, name, el)));
  return {
    role: kind,
    key: keep(el),
    control: control || undefined,
    names: names.length ? names : undefined,
    text: nodeText(text),
    value: nodeText(valueOfNode(node)),
    states: states.length ? Object.fromEntries(states) : undefined,
    box: boxOnPage(el),
    scroll: x || y ? { x, y } : undefined,
  };
}

/** The layer, item, row, column and section that el is in. @param {Element} el */
function placesOf(el) {
  const keyOf = (/** @type {Element | null | undefined} */ each) => (each ? keep(each) : undefined);
  const grid = oncePerPass(isInRow, el) ? placeInGrid(el) : null;
  const title = oncePerPass(titleOver, el);
  const column = grid && !grid.headers.includes(/** @type {Element} */ (grid.cell)) ? grid.headers.map((header) => oncePerPass(titleText, header)) : [];
  return {
    layer: keyOf(layerOf(el)),
    item: keyOf(itemAround(el)),
    row: keyOf(grid?.row),
    column: column.length ? column : undefined,
    section: title ? oncePerPass(titleText, title) : undefined,
  };
}

/** @param {Element} el @returns {boolean} */
function isInRow(el) {
  const parent = pointParent(el);
  return matchesCSS(el, ROWS) || (!!parent && oncePerPass(isInRow, parent));
}

/** @param {Element} title */
function titleText(title) {
  return clip(foldSpace(textAsRead(title)), NAME_LIMIT);
}

/** The title of the nearest section around el. @param {Element} el @returns {Element | null} */
function titleOver(el) {
  const parent = pointParent(el);
  return oncePerPass(titlesOfSections, document).get(el) ?? (parent ? oncePerPass(titleOver, parent) : null);
}

/** @returns {Map<Element, Element>} The title of each part of a section. The later title is the nearer. */
function titlesOfSections() {
  const titles = selectDrawn(document, TITLES).filter((title) => isShown(title));
  return new Map(titles.flatMap((title) => sectionOf(title).map((part) => /** @type {const} */ ([part, title]))));
}
