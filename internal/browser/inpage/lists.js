// Decides which panes get scroll events while a picture scrolls them. A list needs them to draw or load its rows. Other panes must
// not get them: the app might close a menu, or decide that its terms have been read.

/** @type {WeakMap<Element, string>} What each list held when it had no more to load. */
const listsLoaded = new WeakMap();

const LIST_TERMS = /\b(terms|conditions|agree(ment)?|accept|consent|licen[cs]e|have read)\b/i;
const LIST_CONTROLS = 'button, input, select, [role=button], [role=checkbox]';

/** @param {Node} [top] */
function listElements(top) {
  return coverDrawnNodes(top).filter((node) => node instanceof Element);
}

/**
 * Returns what an element shows, node by node, without what is masked or has a fixed position.
 * @param {Element} top
 * @param {PictureRest} rest
 */
function listContent(top, rest) {
  /** @type {Map<Node, string>} */
  const content = new Map();
  const spared = new Set();
  for (const node of coverDrawnNodes(top)) {
    const holder = node instanceof Element ? pointParent(node) : node.parentNode;
    if (spared.has(holder) || (node instanceof Element && (rest.masked.has(node) || (node !== top && getComputedStyle(node).position === 'fixed')))) spared.add(node);
    else if (node instanceof Text) content.set(node, node.data);
    else if (node instanceof Element) content.set(node, `${node.getAttribute('src')} ${node.checkVisibility({ opacityProperty: true, visibilityProperty: true })}`);
  }
  return content;
}

/**
 * Returns the largest group of siblings with one tag in a box, if they span at least half of the pane.
 * @param {Element} box
 * @param {PictureRest} rest
 * @param {Element} pane What scrolls it.
 */
function listRows(box, rest, pane) {
  const content = listContent(box, rest);
  const runs = [...content.keys()].flatMap((node) => {
    if (!(node instanceof Element) || node.childElementCount < 3 || (node !== box && node !== pane && isPane(node))) return [];
    return [...Map.groupBy([...node.children].filter((row) => content.has(row)), (row) => row.localName).values()].filter((rows) => rows.length >= 3);
  });
  const spans = (/** @type {Element[]} */ rows) => {
    const [first, last] = [rows[0], rows[rows.length - 1]].map((row) => row.getBoundingClientRect());
    const span = (/** @type {PaneAxis} */ { from, to }) => Math.max(first[to], last[to]) - Math.min(first[from], last[from]);
    return PANE_AXES.some((axis) => paneScrolls(pane, axis) && span(axis) >= pane[axis.client] / 2);
  };
  return runs.sort((a, b) => b.length - a.length).find((rows) => spans(rows) && panesAround(rows[0])[0] === pane);
}

/**
 * Reports whether rows are the paragraphs of a text that the app may want to have read.
 * @param {Element[]} rows
 */
function listIsTerms(rows) {
  if (rows.filter((row) => row.matches('tr') || row.querySelector(`${LIST_CONTROLS}, a, img, time`)).length > rows.length / 2) return false;
  const waiting = listElements().filter((el) => el.matches(LIST_CONTROLS) && (isDisabled(el) || el.matches('[type=checkbox]:not(:checked)')));
  const titles = listElements().filter((el) => el.matches('h1, h2, h3') || (el.matches('[aria-label]') && hitReaches(rows[0], el)));
  const isProse = rows.reduce((sum, row) => sum + (row.textContent ?? '').trim().length, 0) > 80 * rows.length;
  return (isProse && waiting.some(isDisabled)) || [...waiting, ...titles].some((el) => LIST_TERMS.test(nameOf(el)));
}

/** Returns the open menus and the disabled controls. The picture's scrolling must not close or enable any of them. */
function listStakes() {
  return inOnePass(() => listElements().filter((el) => (el.matches(LIST_CONTROLS) ? isDisabled(el) : isFloatingList(el)) && isVisible(el)));
}

/**
 * Reports whether the subject is a list that may load more when scrolled. If so, its pane starts to get scroll events.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listBeginLoading(token, subject) {
  const [rest, el, pane] = [pictureRests.get(token), kept(subject.element), paneOf(subject)];
  if (!rest || !el || !pane || listsLoaded.get(el) === listMark(el, rest)) return false;
  const rows = listRows(el, rest, pane);
  if (!rows || listIsTerms(rows) || listStakes().some((stake) => !stake.matches(LIST_CONTROLS) && !hitReaches(pane, stake))) return false;
  if (rest.unheard.delete(pane)) rest.loading.add(pane);
  return true;
}

/**
 * Counts the nodes of a list. Masked ones do not count, since a masked feed may grow for ever.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listSize(token, subject) {
  const [rest, el] = [pictureRests.get(token), kept(subject.element)];
  return rest && el ? listContent(el, rest).size : 0;
}

/**
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listEndLoading(token, subject) {
  const [rest, el, pane] = [pictureRests.get(token), kept(subject.element), paneOf(subject)];
  if (el && rest) listsLoaded.set(el, listMark(el, rest));
  if (pane && rest?.loading.delete(pane)) rest.unheard.add(pane);
}

/**
 * Returns a signature of a list's size and unmasked content, to tell whether it has changed since it was loaded.
 * @param {Element} el
 * @param {PictureRest} rest
 */
function listMark(el, rest) {
  return [el.scrollWidth, el.scrollHeight, ...listContent(el, rest).values()].join();
}

/**
 * Returns the timers that the page may have set in answer to a scroll event.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listTimers(token, subject) {
  const [rest, pane] = [pictureRests.get(token), paneOf(subject)];
  if (!rest || !pane || rest.unheard.has(pane)) return [];
  // A scroll bar that a script draws takes a second to hide. It can be waited for once, but not at each piece.
  return watchAsk('timers', rest.loading.has(pane) ? 1100 : 350)?.timers ?? [];
}

/**
 * Notes the open menus and disabled controls before the picture scrolls the page.
 * @param {number} token
 */
function listNoteState(token) {
  const rest = pictureRests.get(token);
  if (rest) rest.stakes ??= listStakes();
}

/**
 * Says what the picture's scrolling has changed, such as "closed a menu", or returns ''.
 * @param {number} token
 */
function listUpset(token) {
  for (const stake of pictureRests.get(token)?.stakes ?? []) {
    const isControl = stake.matches(LIST_CONTROLS);
    if (isControl && stake.isConnected && !isDisabled(stake)) return `enabled ${describeElement(stake)}`;
    if (!isControl && !(stake.isConnected && isVisible(stake))) return 'closed a menu';
  }
  return '';
}

/**
 * Notes what the picture of the whole subject shows, and says whether scrolling the page may draw more of it.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listNoteDrawn(token, subject) {
  const [rest, el] = [pictureRests.get(token), kept(subject.element)];
  if (!rest || !el || paneOf(subject) !== paneRoot() || !paneDrawsOnScroll(paneRoot())) return false;
  rest.drawn = listContent(el, rest);
  return el === paneRoot() || areaSize(areaShown(el, undefined)) < areaSize(el.getBoundingClientRect()) - 1;
}

/**
 * Reports whether an area shows something that was not there when listNoteDrawn ran.
 * @param {number} token
 * @param {PaneSubject} subject
 * @param {Area} area
 */
function listDrewMore(token, subject, area) {
  const [rest, el, range] = [pictureRests.get(token), kept(subject.element), document.createRange()];
  if (!rest || !el) return false;
  return [...listContent(el, rest)].some(([node, shows]) => {
    const holder = node instanceof Element ? node : node.parentElement;
    if (rest.drawn?.get(node) === shows || !holder || panesAround(holder)[0] !== paneRoot() || !node.parentNode) return false;
    range.selectNode(node);
    return areaSize(areaOverlap(range.getBoundingClientRect(), area)) > 0;
  });
}
