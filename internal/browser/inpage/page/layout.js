// The bars around a page's content, by their markup, or by their looks on a page that has none for them.

/** The tallest bar along the top or the bottom, in pixels. */
const BAR_HEIGHT = 130;
/** What a pager says: "1-10 of 42", "Page 2 of 5". */
const PAGER_WORDING = /\b\d+ ?(?:[-–]|to) ?\d+ ?(?:of|\/) ?\d+|\bpage \d+ (?:of|\/) \d+/i;
/** How a pager's row of numbers begins. */
const PAGE_NUMBERS = /^\D{0,20}1 (2|…|\.\.\.)( |$)/;

/**
 * What is marked as a kind of bar under root, or else what looks like one.
 * @param {SearchRoot} root
 * @param {Element[]} marked
 * @param {(el: Element, box: DOMRect) => boolean} looksLikeOne
 */
function barsUnder(root, marked, looksLikeOne) {
  if (marked.some(isShown)) return marked;
  /** @param {Element} el @returns {Element[]} */
  const search = (el) => {
    const box = Element.prototype.getBoundingClientRect.call(el);
    if (!isDrawn(el) || matchesCSS(el, `${POPUPS}, ${TABLES}, ${ITEMS}, ${CONTROLS}, svg`)) return [];
    if (box.width > 0 && looksLikeOne(el, box) && selectDrawn(el, CONTROLS).some(isShown)) return [el];
    return drawnChildrenOf(el).slice(0, 30).flatMap((child) => (child instanceof Element ? search(child) : []));
  };
  return document.body ? search(document.body).filter((el) => !(root instanceof Element) || liesIn(el, root)) : [];
}

/** A tall, narrow column at an edge or beside a much wider one, unlike a board's equal columns. @param {Element} el @param {DOMRect} box */
function looksLikeSidebar(el, box) {
  const parent = pointParent(el);
  const isAtEdge = box.left < 24 || box.right > innerWidth - 24;
  if (!parent || box.width > innerWidth / 3 || box.height < innerHeight / (isAtEdge ? 4 : 2)) return false;
  const widths = shownChildrenOf(parent).map((other) => Element.prototype.getBoundingClientRect.call(other))
    .filter((other) => other.height > BAR_HEIGHT && !isAbove(other, box) && !isAbove(box, other) && gapBetween(box, other) > -2).map(({ width }) => width);
  const isPinned = /fixed|absolute|sticky/.test(styleOf(el).position) && isAtEdge && box.height > innerHeight / 2;
  return widths.length > 0 ? Math.max(...widths) > box.width * (isAtEdge ? 1.4 : 1.8) : isPinned;
}

/** A strip across the page that is set off from the rest. @param {Element} el @param {DOMRect} box */
function looksLikeBar(el, box) {
  if (box.width < innerWidth / 2 || box.height > BAR_HEIGHT || el === document.body) return false;
  const { position, backgroundColor, backgroundImage, boxShadow, borderBottomWidth } = styleOf(el);
  return /fixed|sticky/.test(position) || partsOfColour(backgroundColor)[3] > 0 || backgroundImage !== 'none' || boxShadow !== 'none' || parseFloat(borderBottomWidth) > 0;
}

/** @param {Element} el @param {DOMRect} box */
function looksLikeHeader(el, box) {
  return (box.top + scrollY < BAR_HEIGHT / 3 || (box.top < 2 && /fixed|sticky/.test(styleOf(el).position))) && looksLikeBar(el, box);
}

/** @param {Element} el @param {DOMRect} box */
function looksLikeFooter(el, box) {
  return Math.abs(box.bottom - innerHeight) < BAR_HEIGHT / 3 && looksLikeBar(el, box) && (document.documentElement.scrollHeight <= innerHeight + 1 || /fixed|sticky/.test(styleOf(el).position));
}

/** What is marked as a pager, or else a row of page numbers, or the box around a text that says which page this is. @param {SearchRoot} root */
function pagersUnder(root) {
  const marked = [...markedUnder(root, 'pagination paginator pager paging', MARK_FILLERS), ...selectDrawn(root, 'nav[aria-label*=pagina i]')];
  if (marked.some(isShown)) return marked;
  const numbered = selectDrawn(root, 'a, button').filter((el) => /^\s*\d+\s*$/.test(oncePerPass(rawTextOf, el)) && !closestDrawn(el, `${TABLES}, ${POPUPS}`)).slice(0, 50)
    .flatMap((el) => selfAndAncestors(el, document.body).slice(1, 3).find((bar) => boxOf(bar).height < BAR_HEIGHT && PAGE_NUMBERS.test(foldSpace(textAsRead(bar)))) ?? []);
  if (numbered.length > 0) return numbered;
  const says = (/** @type {Element} */ el) => ownTextRuns(el).some((run) => /\d/.test(run)) && oncePerPass(rawTextOf, el).length < 60 && PAGER_WORDING.test(foldSpace(fullText(el)));
  return selectDrawn(root, `:not(html, body, head *, svg *, :is(${ITEMS}), :is(${ITEMS}) *)`).filter(says)
    .map((text) => selfAndAncestors(text, document.body).slice(0, 3).find((el) => selectDrawn(el, CONTROLS).length > 0 && selectDrawn(el, TABLES).length === 0) ?? text);
}

/** Whether el is a menu or a list of choices that lies over the page, by its role or by its markup. @param {Element} el */
function isFloatingList(el) {
  const floats = (/** @type {Element} */ at) => /fixed|absolute/.test(styleOf(at).position);
  if (matchesCSS(el, '[role=menu],[role=listbox],:popover-open')) return selfAndAncestors(el).slice(0, 4).some(floats);
  if (floats(el) && matchesCSS(el, 'ul, ol, div') && expandedOpenerOf(el) && !matchesCSS(el, POPUPS) && selectDrawn(el, `${POPUPS}, nav, main`).length === 0) return true;
  if (!floats(el) || !/menu|drop.?down|suggest|autocomplete/i.test(oncePerPass(markupOf, el)) || selectDrawn(el, `${POPUPS}, main, ${HEADINGS}`).length > 0) return false;
  const box = Element.prototype.getBoundingClientRect.call(el);
  return box.height > BAR_HEIGHT / 3 && box.width < innerWidth / 2 && !looksLikeSidebar(el, box) && piecesAsRead(el).length > 1;
}

/** The control that says that it has opened a list, and names it or stands just before it. @param {Element} list */
function expandedOpenerOf(list) {
  const near = [...referencedBy(list, 'aria-labelledby'), nativeDOM.previousElement.call(list)];
  return near.find((el) => el && matchesCSS(el, ':is(a, button, [role=button])[aria-expanded=true]'));
}
