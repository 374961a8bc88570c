// Lets a pane load what it shows only when it is scrolled, and finds out whether that scrolling has changed anything else. Nothing tells
// from outside what a page does on a scroll event, so every pane gets them.

/** @type {WeakMap<Element, string>} What each list held when it had no more to load. */
const listsLoaded = new WeakMap();

const LIST_CONTROLS = 'button, input, select, [role=button], [role=checkbox]';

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

/** Returns the open menus and the disabled controls. The picture's scrolling must not close or enable any of them. */
function listStakes() {
  return inOnePass(() => coverDrawnNodes().filter((node) => node instanceof Element).filter((el) => (el.matches(LIST_CONTROLS) ? isDisabled(el) : isFloatingList(el)) && isVisible(el)));
}

/**
 * Reports whether the subject may load more when scrolled, which it may if it fills half of its pane. If so, its pane starts to get scroll events.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function listBeginLoading(token, subject) {
  const [rest, el, pane] = [pictureRests.get(token), kept(subject.element), paneOf(subject)];
  if (!rest || !el || !pane || listsLoaded.get(el) === listMark(el, rest)) return false;
  const box = el === pane ? paneContent(el) : el.getBoundingClientRect();
  if (!PANE_AXES.some((axis) => paneScrolls(pane, axis) && box[axis.to] - box[axis.from] >= pane[axis.client] / 2)) return false;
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
