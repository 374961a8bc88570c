// Which lines of the snapshot end with a locator, and which locator that is.

/** Outside a list, at most this many similar things get a locator. */
const MOST_ALIKE = 20;

/**
 * The locator for an entry's line, if its kind and name are not enough to find it. Of similar things, such as the Edit
 * button of each row, the first gets one as an example, and so does each that the sentence mentions.
 * @param {OutlineEntry} entry
 * @param {LineContext} context
 * @returns {LocatorPart[] | null}
 */
function locatorOfEntry(entry, context) {
  const { node, item } = entry;
  const { el, kind, name } = node;
  if (!el) return null;
  if (kind === 'iframe') return chooseFrame(el);
  const list = (item ?? entry).parent ?? entry;
  const likeness = `${kind} ${node.slots || kind === 'clickable' ? '' : name} ${namesOfNode(node).find(({ source }) => source === 'icon')?.text} ${!node.text && !node.children.length}`;
  const owners = (list.located ??= new Map()).get(likeness) ?? new Set();
  const isSpare = item ? owners.size > 0 && !owners.has(item) : owners.size >= MOST_ALIKE;
  if (isSpare && !entry.mentioned && !item?.mentioned && !(node.control && hasAuthoredHandle(el))) return null;
  const locator = neededLocator(entry, el, context);
  if (locator) list.located.set(likeness, owners.add(item ?? entry));
  return locator;
}

/** @param {OutlineEntry} entry @param {Element} el @param {LineContext} context */
function neededLocator(entry, el, context) {
  const { kind, name, text, children, slots, control, clickable } = entry.node;
  if (slots) return rowLocator(entry, el);
  if (kind === 'box') return children.length || hasAuthoredHandle(el) ? null : chooseLocator(el);
  if (clickable && !name && !text) return children.some((child) => child.control && child.name) && children.length === 1 ? null : chooseLocator(el);
  if (kind === 'clickable') {
    const first = children.find((child) => child.kind === 'heading' || child.kind === 'text');
    const locator = chooseByWords(el, text || first?.name || first?.text);
    const [{ kind: by, text: words, exact }] = locator;
    return locator.length === 1 && by === 'text' && words?.text === text && !exact ? null : locator;
  }
  if (control && !name) return unnamedLocator(entry, el);
  if (control) return hasTwin(entry.node, el, context) ? chooseLocator(el) : null;
  if (!text || !listHas('definition paragraph text', kind) || testIdOf(el)) return null;
  // Words can be found by themselves. A bare figure has to be found by its place, as it will change.
  const isFigure = /\p{N}/u.test(text) && text.length <= 40 && !/(^|\s)\p{L}{4,}:?(\s|$)/u.test(text);
  return hasAuthoredHandle(el) || (isFigure && !entry.item) ? chooseLocator(el, false, byCaption('value', entry)) : null;
}

/** @param {OutlineEntry} entry @param {Element} el */
function unnamedLocator(entry, el) {
  const locator = chooseLocator(el, entry.node.kind !== 'editable', matchesCSS(el, FIELDS) ? byCaption('field', entry) : []);
  if (entry.item || !locator.some((part, i) => part.kind === 'nth' || (part.kind === 'filter' && i < locator.length - 1))) return locator;
  // The locator depends on a position or on nearby text. If the element's look-alikes are all hidden, ui.shown is a simpler way.
  const { telling, plain } = handlesOf(el, true);
  const own = [...telling, ...plain.slice(0, 1)];
  return [...own, ...own.map((handle) => [...handle, { kind: 'ui', value: 'shown' }])].find((handle) => findsOnly(handle, document, el)) ?? locator;
}

/** Whether a control's role and name would find another too. "Save" also finds "Save as", which matters only if it is asked for. @param {OutlineNode} node @param {Element} el @param {LineContext} context */
function hasTwin({ kind, name }, el, { sentence }) {
  const exact = !sentence.includes(name.toLowerCase());
  return isQuotable(name) && foundBy([{ kind: 'role', value: kind, text: { text: name }, exact }], document).some((other) => other !== el);
}

/** A ui.field or ui.value locator by the text just before the entry, if any. @param {'field' | 'value'} word @param {OutlineEntry} entry */
function byCaption(word, { parent, index }) {
  const before = parent?.children[index - 1]?.node;
  const caption = before && !before.control ? (before.text || before.name).replace(/[\s:*]+$/, '') : '';
  return isQuotable(caption) && caption.length <= 40 && /\p{L}/u.test(caption) ? [wordHandle(word, caption)] : [];
}

/** A row gets a locator for the sake of the controls on its line, which other rows have too. @param {OutlineEntry} entry @param {Element} el */
function rowLocator({ node }, el) {
  const works = node.clickable || node.slots?.some(({ inline }) => inline.some((each) => each.control));
  return works && !isHeaderRow(el) ? containerParts(el, null) : null;
}
