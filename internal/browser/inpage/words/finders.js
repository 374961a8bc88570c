// The words of `ui` that find things. docs/ui.md says what each means.

/** @type {Record<string, (part: LocatorPart) => (root: SearchRoot) => Element[]>} Each makes a search, which is run from every root. */
const WORD_FINDERS = {
  /** This one is a filter: it finds the root itself. */
  shown({ text }) {
    const sought = text && seek(text, 'text');
    return (root) => (root instanceof Element && (!sought || partsOfRow(root).some((part) => holdersOf(part, sought).length > 0)) && isShown(root) ? [root] : []);
  },

  /** Only the gate and the engine use this one. Step code cannot. */
  holders({ text = { text: '' } }) {
    const sought = seek(text, 'words');
    return (root) => holdersUnder(root, sought);
  },

  field({ text = { text: '' } }) {
    const caption = seek(text, 'text');
    return (root) => fieldsCalled(root, caption);
  },

  value: ({ text = { text: '' }, options }) => (root) => valuesCalled(root, text, options?.from),

  row({ text, options }) {
    const sought = text && seek(text, 'text');
    const column = options?.column && seek(options.column, 'text');
    /** @param {Element} row */
    const fits = (row) => {
      if (!sought) return isDataRow(row);
      const spans = oncePerPass(spannedSlotsOf, tableOf(row));
      if (!spans && !partsOfRow(row).some(sought.mayBeIn)) return false;
      const parts = column ? cellsUnderHeader([row], column) : [...partsOfRow(row), ...(spans?.get(row) ?? [])];
      // A match in a nested table belongs to the inner row, not to the outer one.
      const isOwn = (/** @type {Element} */ el) => tableOf(closestDrawn(el, ROWS) ?? row) === tableOf(row);
      return parts.some((part) => part && holdersOf(part, sought).some(isOwn)) && !isHeaderRow(row);
    };
    return (root) => fromTopDown(rowsUnder(root).filter((row) => fits(row) && isShown(row)));
  },

  column({ text = { text: '' } }) {
    const header = seek(text, 'text');
    return (root) => {
      const rows = root instanceof Element && isRow(root) ? [root] : WORD_FINDERS.row({ kind: 'ui' })(root);
      return cellsUnderHeader(rows, header);
    };
  },

  item({ text }) {
    if (!text) return (root) => outermostOf(selectDrawn(root, ':not(html, body, head *, svg *)').filter((el) => isShown(el) && isItem(el)));
    const sought = seek(text, 'text');
    const isInside = (/** @type {Element} */ el, /** @type {SearchRoot} */ root) => !(root instanceof Element) || (el !== root && liesIn(el, root));
    return (root) => [...new Set(holdersUnder(root, sought).flatMap((el) => itemAround(el) ?? []))].filter((el) => isInside(el, root));
  },

  any: ({ text }) => (root) => thingsOfKind(root, text?.text ?? ''),

  section({ text = { text: '' } }) {
    const sought = seek(text, 'text');
    return (root) => selectDrawn(root, TITLES).filter((title) => sought.mayBeIn(title) && isReadIn(sought, oncePerPass(seamedText, title))).flatMap(sectionOf);
  },

  /** This one is private to the words that act. */
  part: ({ options }) => (root) => findWidgetPart(root, /** @type {any} */ (options)),
};

/** The caption of a locator that ends in ui.value, which its element may show together with the value. @param {LocatorPart[]} parts @returns {TextPattern | undefined} */
function captionOfLocator(parts) {
  const last = parts.findLast(({ kind, value }) => !listHas('nth filter and', kind) && !(kind === 'ui' && value === 'shown'));
  if (last?.kind === 'within') return captionOfLocator(last.other ?? []);
  return last?.kind === 'ui' && last.value === 'value' ? last.text : undefined;
}
