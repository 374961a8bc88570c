// The containers of an element: its item (a row or a card), its section, and its layer (a dialog or a menu).

/** The elements whose markup makes them items: rows, list items and articles. */
const ITEMS = 'tr, li, article, [role=row], [role=listitem], [role=article]';
/** Where repeated elements are navigation or controls, and not content. */
const FURNITURE = 'nav,header,footer,select,thead,[role=navigation],[role=menu],[role=menubar],[role=tablist],[role=toolbar]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
/** A header that spans a table by itself is the title of the rows below it. */
const ROW_TITLES = `tr > th[colspan]:only-child:not([colspan="1"], :has(${HEADINGS}))`;
const TITLES = `${HEADINGS}, legend, caption, figcaption, ${ROW_TITLES}`;
/** A heading over things that are not in the section above it, whatever its level: what a shop suggests is not in the cart. */
const DIGRESSION = /^\s*(you (may|might) |(recommended|related|similar|suggested)\b|recently viewed|saved for later|(customers|people|others) also)/i;
const POPUPS = 'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]';

/** The tag and first stable class, which similar elements share. @param {Element} el */
function shapeOf(el) {
  return `${tagOf(el)} ${attrOf(el, 'class')?.trim().split(/\s/).find(isStableClass) ?? ''}`;
}

/** @param {Element} el */
function shownChildrenOf(el) {
  return drawnChildrenOf(el).flatMap((child) => (child instanceof Element && isShown(child) ? [child] : []));
}

/** The shapes of what el is made of. @param {Element} el */
function buildOf(el) {
  return new Set(selectDeep(el, '*').slice(0, 40).map(shapeOf));
}

/** @param {Element} a @param {Element} b */
function areBuiltAlike(a, b) {
  const [one, other] = [oncePerPass(buildOf, a), oncePerPass(buildOf, b)];
  return one.intersection(other).size * 2 >= one.union(other).size;
}

/** The largest group of parent's children that are built alike and hold content. @param {Element} parent @returns {Set<Element>} */
function likeChildrenOf(parent) {
  const children = shownChildrenOf(parent).filter((el) => !matchesCSS(el, 'button,label,option,td,th,tbody,section,fieldset,form,[role$=cell]') && /\S/.test(fullText(el)));
  const groups = [...Map.groupBy(children, shapeOf).values()].filter(([first, ...rest]) => {
    const build = oncePerPass(buildOf, first);
    if (!rest.length || (!build.size && !matchesCSS(first, 'li,[class]'))) return false;
    if (matchesCSS(first, ':has(label):has(select,textarea,input:not([type=checkbox])):not(:has(a,button))')) return false; // the lines of a form
    return rest.filter((el) => areBuiltAlike(first, el)).length * 2 >= rest.length;
  });
  return new Set(groups.sort((a, b) => b.length - a.length)[0]);
}

/** Whether el is a row, a list item or a card: by its markup, or as one of several that are built alike. @param {Element} el */
function isItem(el) {
  const parent = pointParent(el);
  if (isItemByMarkupOnly(el)) return false;
  if (matchesCSS(el, ITEMS) || /(^|[\s_-])(card|item|tile)(\s|$)/i.test(attrOf(el, 'class') ?? '')) return true;
  const onlyBeginsOne = () => matchesCSS(el, HEADINGS) && sectionOf(el).some((part) => !liesIn(el, part));
  return !!parent && oncePerPass(likeChildrenOf, parent).has(el) && !onlyBeginsOne();
}

/**
 * Whether el's markup makes it an item, while the things that repeat on the screen are others: it is a row with no cells that
 * holds a whole list, or one of the unlike lines of a card.
 * @param {Element} el
 */
function isItemByMarkupOnly(el) {
  const parent = pointParent(el);
  if (!parent || isRecalled(el)) return false;
  if (attrOf(el, 'role') === 'row') return !el.previousElementSibling && !el.nextElementSibling && cellsOf(el).length === 0 && areStacked(oncePerPass(likeChildrenOf, el));
  return tagOf(el) === 'li' && oncePerPass(isListOfParts, parent);
}

/** Whether a list's items are unlike, while the list is one of several that are alike, and stand one above the other. @param {Element} list */
function isListOfParts(list) {
  if (list.childElementCount < 2 || list.childElementCount > 6 || closestDrawn(list, `${FURNITURE}, aside`)) return false;
  const wrappers = selfAndAncestors(list, document.body).slice(0, 3).filter((at) => oncePerPass(rawTextOf, at) === oncePerPass(rawTextOf, list));
  const parts = shownChildrenOf(list);
  return !parts.some((part, i) => parts.slice(0, i).some((other) => areBuiltAlike(part, other))) && wrappers.some((at) => {
    const like = oncePerPass(likeChildrenOf, /** @type {Element} */ (pointParent(at)));
    return like.has(at) && areStacked(like);
  });
}

/** @param {Set<Element>} like */
function areStacked([first, second]) {
  return !!second && isAbove(boxOf(first), boxOf(second));
}

/** The nearest item around el that has more to it than el's text. @param {Element} el */
function itemAround(el) {
  const text = foldSpace(fullText(el));
  const hasMore = (/** @type {Element} */ at) => matchesCSS(at, ITEMS) || foldSpace(fullText(at)) !== text || selectDrawn(at, 'button, input').length > 0;
  return selfAndAncestors(el, document.body).find((at) => isItem(at) && hasMore(at)) ?? null;
}

/**
 * The section that a title heads: one wrapper, or if there is none, the elements up to the next heading of the same or a higher
 * level.
 * @param {Element} title
 * @returns {Element[]}
 */
function sectionOf(title) {
  if (matchesCSS(title, ROW_TITLES)) {
    const table = tableOf(title);
    const isOnlyTitle = liesIn(title, gridOf(table).rows[0] ?? table) && selectDrawnOnce(table, ROW_TITLES).length === 1;
    return isOnlyTitle ? [table] : (rowsOfGroup(title, (row) => selectDrawn(row, ROW_TITLES).length > 0) ?? []);
  }
  if (!matchesCSS(title, HEADINGS)) return selfAndAncestors(title).slice(1, 2);
  const level = levelOfHeading(title);
  const isPeer = (/** @type {Element} */ el) => el !== title && matchesCSS(el, HEADINGS) && (levelOfHeading(el) <= level || DIGRESSION.test(fullText(el))) && isShown(el);
  const hasPeer = (/** @type {Element} */ el) => isPeer(el) || selectDrawnOnce(el, HEADINGS).some(isPeer);
  const rows = rowsOfGroup(title, hasPeer);
  if (rows) return rows;
  const hasBody = (/** @type {Element} */ el) => matchesCSS(el, 'section, article, form, fieldset, aside') || selectDrawn(el, `${TABLES}, ul, ol, ${FIELDS}`).length > 0 ||
    readText(el, (part) => (part === title || matchesCSS(part, CONTROLS) ? '' : undefined)) !== '';
  let top = title;
  for (const above of selfAndAncestors(title).slice(1)) {
    if (matchesCSS(above, 'html, body, main, [role=main]') || hasPeer(above)) break;
    const opens = textAsRead(above).startsWith(textAsRead(title));
    if ((!opens || isFramed(top)) && top !== title && hasBody(top)) break;
    const children = opens ? [] : shownChildrenOf(above);
    if (children.slice(0, children.indexOf(top)).some(isMoreThanALeadIn) && siblingsAfter(top).some(isShown)) break;
    top = above;
    if (matchesCSS(top, `section, article, form, aside, ${POPUPS}`)) break;
  }
  if (top !== title && hasBody(top)) return [top];
  const parts = top === title ? [] : [top];
  for (const el of siblingsAfter(top).filter((each) => isShown(each))) {
    if (hasPeer(el)) break;
    parts.push(el);
  }
  return parts.filter((el) => !matchesCSS(el, 'footer, nav'));
}

/** Whether an element before a heading is content in its own right: a table, a form or a long text. @param {Element} el */
function isMoreThanALeadIn(el) {
  return matchesCSS(el, `${TABLES}, form`) || selectDrawn(el, `${TABLES}, form`).length > 0 || textAsRead(el).length > 80;
}

/** The rows that a heading in a table is the title of, up to the next such heading, or null. @param {Element} title @param {(el: Element) => boolean} hasPeer */
function rowsOfGroup(title, hasPeer) {
  const holder = closestDrawn(title, 'caption, tr');
  const table = holder && closestDrawn(holder, TABLES);
  if (!holder || !table || (tagOf(holder) === 'caption' ? !hasPeer(table) : cellsOf(holder).length > 1 || spanOf(cellsOf(holder)[0] ?? holder, 'col') < 2)) return null;
  const { rows } = gridOf(table);
  const start = (oncePerPass(placesOfRows, table).get(holder) ?? -1) + 1;
  let end = start;
  while (end < rows.length && !hasPeer(rows[end])) end++;
  return rows.slice(start, end).filter(isShown);
}

/** @param {Element} table */
function placesOfRows(table) {
  return new Map(gridOf(table).rows.map((row, i) => [row, i]));
}

/** The dialog, menu or banner that lies over the page and holds el, or null. @param {Element} el @returns {Element | null} */
function layerOf(el) {
  if (el === document.body) return null;
  if (matchesCSS(el, POPUPS)) return el;
  if (matchesCSS(el, 'header,nav,main,[role=banner],[role=navigation]')) return null;
  if (styleOf(el).position === 'fixed' && !selectDrawnOnce(el, 'header,nav,main').length) return el;
  const parent = pointParent(el);
  return parent && oncePerPass(layerOf, parent);
}

/** The element with el's open state (aria-expanded or <details>), or null. el may be its text or heading. @param {Element} el */
function toggleOf(el) {
  const own = closestDrawn(el, 'summary');
  if (own || tagOf(el) === 'details') return own ? pointParent(own) : el;
  const inner = matchesCSS(el, HEADINGS) ? selectDrawn(el, '[aria-expanded]') : [];
  return [el, ...inner, ...selfAndAncestors(el).slice(1, 4)].find((each) => matchesCSS(each, '[aria-expanded]')) ?? closestDrawn(el, '[role=treeitem][aria-expanded], [role=row][aria-expanded]');
}

/** For a toggle with no aria-expanded, the panel right after it, or null. @param {Element} el */
function panelOf(el) {
  if (closestDrawn(el, 'a[href]:not([href^="#"])')) return null;
  const says = (/** @type {Element} */ part) => !holdsNoText(part) && /\p{L}/u.test(fullText(part));
  const title = selfAndAncestors(el, document.body).slice(0, 5).find((at) => siblingsAfter(at).some(says) && !closestDrawn(pointParent(at), `${HEADINGS}, button, a, legend`));
  return title?.parentElement && textAsRead(title.parentElement).startsWith(textAsRead(title)) ? (siblingsAfter(title).find(says) ?? null) : null;
}

/** @type {WeakSet<Element>} The parts that have been seen folded away. One that has only been seen to show may be just the next thing on the page. */
const foldedPanels = new WeakSet();

/** Whether what el opens is open, or null if nothing tells. @param {Element} el */
function isOpen(el) {
  const toggle = toggleOf(el);
  if (toggle) return ariaState(toggle, 'expanded') === true;
  const panel = panelOf(el);
  if (panel && !showsAnything(panel)) foldedPanels.add(panel);
  return panel && foldedPanels.has(panel) ? showsAnything(panel) : null;
}
