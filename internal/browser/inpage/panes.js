// Finds the panes (the boxes that scroll) and scrolls any piece of one into view. See unroll.go and lists.js.

/** @typedef {{ from: 'left' | 'top', to: 'right' | 'bottom', scroll: 'scrollLeft' | 'scrollTop', client: 'clientWidth' | 'clientHeight', whole: 'scrollWidth' | 'scrollHeight', overflow: 'overflowX' | 'overflowY' }} PaneAxis */

/** @type {PaneAxis[]} */
const PANE_AXES = [
  { from: 'left', to: 'right', scroll: 'scrollLeft', client: 'clientWidth', whole: 'scrollWidth', overflow: 'overflowX' },
  { from: 'top', to: 'bottom', scroll: 'scrollTop', client: 'clientHeight', whole: 'scrollHeight', overflow: 'overflowY' },
];

/** @type {WeakSet<Element>} The boxes that hide their overflow, and that a script scrolls with the wheel. */
const panesScripted = new WeakSet();

/**
 * Notes whether a script scrolls a box with hidden overflow. A cut-off label or a closed drawer ignores the wheel, so is no pane.
 * @param {Element} el
 */
function paneTryWheel(el) {
  panesScripted.delete(el);
  if (el === paneRoot() || isPane(el) || Math.min(el.clientWidth, el.clientHeight) < 30 || getComputedStyle(el).overflowY !== 'hidden') return;
  if (!el.dispatchEvent(new CustomEvent('prettyplay:wheel', { cancelable: true, composed: true }))) panesScripted.add(el);
}

/** The element that stands for the document's own scrolling. */
function paneRoot() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * Reports whether a person can scroll el along an axis.
 * @param {Element} el
 * @param {PaneAxis} axis
 */
function paneScrolls(el, axis) {
  if (!(el[axis.client] > 0 && el[axis.whole] > el[axis.client] + 1)) return false;
  const overflow = (/** @type {Element} */ box) => getComputedStyle(box)[axis.overflow];
  // The viewport takes the root's overflow, or the body's if the root has none.
  const giver = overflow(document.documentElement) === 'visible' && document.body ? document.body : document.documentElement;
  if (el === paneRoot()) return !/hidden|clip/.test(overflow(giver));
  return el !== giver && (panesScripted.has(el) || /auto|scroll/.test(overflow(el)) || (el instanceof HTMLSelectElement && (el.multiple || el.size > 1)));
}

/** @param {Element} el */
function isPane(el) {
  return PANE_AXES.some((axis) => paneScrolls(el, axis));
}

/**
 * Returns the area through which a pane shows its content, and by how much a transform has stretched it.
 * @param {Element} el
 */
function paneWindow(el) {
  if (el === paneRoot()) return { left: 0, top: 0, right: Math.min(el.clientWidth, innerWidth), bottom: Math.min(el.clientHeight, innerHeight), scale: 1 };
  const box = el.getBoundingClientRect();
  const scale = el instanceof HTMLElement && el.offsetWidth && Math.abs(box.width - el.offsetWidth) >= 1 ? box.width / el.offsetWidth : 1;
  const [left, top] = [box.left + el.clientLeft * scale, box.top + el.clientTop * scale];
  return { left, top, right: left + el.clientWidth * scale, bottom: top + el.clientHeight * scale, scale };
}

/**
 * Returns where all of a pane's content lies, the part out of sight too.
 * @param {Element} el
 * @returns {Area}
 */
function paneContent(el) {
  const { scale, ...area } = paneWindow(el);
  for (const axis of PANE_AXES.filter((axis) => paneScrolls(el, axis))) {
    const at = el[axis.scroll];
    // A pane that begins at its right or at its bottom, as a chat may, counts down from 0.
    if (at === 0) el.scrollTo({ [axis.from]: -el[axis.whole], behavior: 'instant' });
    const least = el[axis.scroll] < 0 ? el[axis.client] - el[axis.whole] : 0;
    if (el[axis.scroll] !== at) el.scrollTo({ [axis.from]: at, behavior: 'instant' });
    area[axis.from] -= (at - least) * scale;
    area[axis.to] = area[axis.from] + el[axis.whole] * scale;
  }
  return area;
}

/**
 * Returns the panes that carry el when they scroll, the innermost first.
 * @param {Element} el
 */
function panesAround(el) {
  if (el === paneRoot()) return [];
  const around = [];
  let { position } = getComputedStyle(el);
  for (let inner = el, box = pointParent(el); box && !inner.matches(':modal, :popover-open'); inner = box, box = pointParent(box)) {
    const style = getComputedStyle(box);
    if (areaEscapes(position, style)) continue;
    position = style.position;
    if (box !== paneRoot() && isPane(box)) around.push(box);
  }
  return position !== 'fixed' && isPane(paneRoot()) ? [...around, paneRoot()] : around;
}

/**
 * Lists the panes and the frames in an element, except those that are masked or already listed. Panes inside a virtual list come and
 * go, so they are listed only with the piece that shows them.
 * @param {number} token
 * @param {number} within A kept element, or 0 for the document.
 * @param {FrameView | null} view
 * @param {(PaneSubject & { piece: Area }) | null} shown The piece that has just been taken, and its place in this frame.
 */
function panesIn(token, within, view, shown) {
  const [rest, top, scrolled] = [pictureRests.get(token), within ? kept(within) : document, shown && paneOf(shown)];
  if (!rest || !top) return [];
  const leftOut = (/** @type {Element} */ el) => rest.masked.has(el);
  // A virtual list may fill the same element with another row.
  const textOf = (/** @type {Element} */ el) => (paneDrawsOnScroll(el) ? '' : [...listContent(el, rest).values()].join());
  const isDue = (/** @type {Element} */ el) => {
    if (shown && scrolled && panesAround(el).includes(scrolled)) {
      if (panesAround(el)[0] !== scrolled || areaSize(areaOverlap(el.getBoundingClientRect(), shown.piece)) === 0) return false;
      return !rest.listed.has(el) || (paneDrawsOnScroll(scrolled) && rest.listed.get(el) !== textOf(el));
    }
    return !rest.listed.has(el) && !panesAround(el).some((pane) => pane !== paneRoot() && (top === document || hitReaches(pane, /** @type {Element} */ (top))) && !rest.unheard.has(pane));
  };
  const isSpared = (/** @type {Element} */ el) => {
    for (let box = /** @type {Element | null} */ (el); box; box = pointParent(box)) if (leftOut(box)) return true;
    return el.childElementCount > 0 && [...el.children].every(leftOut); // the mask is on a list, and its wrapper is what scrolls
  };
  const due = coverDrawnNodes(top)
    .filter((node) => node instanceof Element)
    .filter((el) => (el.matches(POINT_EMBEDS) || (isPane(el) && (el !== paneRoot() || !!view))) && (el === paneRoot() || isVisible(el)) && !isSpared(el))
    .filter(isDue)
    .slice(0, shown ? 1 : undefined); // unrolling one pane scrolls the others away
  for (const el of due) rest.listed.set(el, textOf(el));
  return due.map((el) => ({
    element: keep(el),
    name: describeElement(el),
    area: areaInTab(areaUncut(el), view),
    view: el instanceof HTMLElement && el.matches(POINT_EMBEDS) ? areaViewInside(el, view) : undefined,
    foreign: 'contentDocument' in el && !el.contentDocument,
  }));
}

/** Returns the document's own pane, as a kept element. */
function paneOfPage() {
  return keep(paneRoot());
}

/**
 * Returns the nearest pane that scrolls a subject.
 * @param {PaneSubject} subject
 * @returns {Element | undefined}
 */
function paneOf({ element, kind }) {
  const el = kept(element);
  return el && (kind === 'content' ? [el].find(isPane) : panesAround(el)[0]);
}

/**
 * Scrolls a subject's nearest pane back to where the picture found it.
 * @param {number} token
 * @param {PaneSubject} subject
 */
function paneScrollBack(token, subject) {
  const pane = paneOf(subject);
  pane?.scrollTo(pictureRests.get(token)?.places.get(pane));
}

/**
 * Says why the whole of a script-scrolled pane cannot be shown, or returns ''.
 * @param {PaneSubject} subject
 */
function paneOutOfReach(subject) {
  const pane = paneOf(subject);
  if (!pane || !panesScripted.has(pane)) return '';
  const [content, frame] = [paneContent(pane), paneWindow(pane)];
  const isStrip = (/** @type {Element} */ el) => el.clientHeight > pane.clientHeight || el.clientWidth > pane.clientWidth;
  const isMoved = (/** @type {Area} */ box) => PANE_AXES.some(({ from }) => box[from] < content[from] - 24);
  if ([...pane.children].some((el) => isStrip(el) && isMoved(el.getBoundingClientRect()))) return 'a script has moved its start out of reach; scroll it back first';
  const isBlank = !paneDrawn(pane).some((box) => areaSize(areaOverlap(box, frame)) > 0);
  return isBlank && paneDrawsOnScroll(pane) ? 'a script scrolls it, and draws its content only for a real wheel; check what it shows by its text' : '';
}

/**
 * Returns the part of a pane's window that no sticky or fixed bar lies over. At least a quarter of each side is left.
 * @param {Element} pane
 * @param {Element[]} bars
 * @returns {Area}
 */
function paneClearing(pane, bars) {
  const frame = paneWindow(pane);
  const clear = { ...frame };
  for (const axis of PANE_AXES.filter((axis) => paneScrolls(pane, axis))) {
    const length = frame[axis.to] - frame[axis.from];
    const most = (length * 3) / 4;
    let [before, after] = [0, 0];
    for (const bar of bars) {
      const [style, box] = [getComputedStyle(bar), bar.getBoundingClientRect()];
      let reach = [box[axis.to] - frame[axis.from], frame[axis.to] - box[axis.from]];
      if (style.position === 'sticky') {
        // It may not be stuck yet. With no offset at a side its reach is NaN.
        reach = panesAround(bar)[0] === pane ? [axis.from, axis.to].map((side) => parseFloat(style[side]) + box[axis.to] - box[axis.from]) : [];
      } else if (areaSize(areaOverlap(box, frame)) === 0) continue;
      if (reach[0] <= most && !(reach[1] < reach[0])) before = Math.max(before, reach[0]);
      else if (reach[1] <= most) after = Math.max(after, reach[1]);
    }
    const shrink = Math.min(1, most / (before + after));
    clear[axis.from] += before * shrink;
    clear[axis.to] -= after * shrink;
  }
  return clear;
}

/**
 * @typedef {object} PaneSubject
 * @property {number} element
 * @property {'content' | 'box' | 'frame'} kind All that it scrolls, the element itself, or the document in it.
 */

/**
 * Returns the subject's element, the panes that scroll it, and a function that gives a pane's paneClearing.
 * @param {PaneSubject} subject
 */
function paneChain({ element, kind }) {
  const el = kept(element);
  if (!el?.isConnected) return null;
  const bars = coverDrawnNodes()
    .filter((node) => node instanceof Element)
    .filter((bar) => /sticky|fixed/.test(getComputedStyle(bar).position) && !hitReaches(el, bar) && isVisible(bar));
  return { el, panes: [...(kind === 'content' ? [el] : []), ...panesAround(el)], clearing: (/** @type {Element} */ pane) => paneClearing(pane, bars) };
}

/**
 * Returns the subject's size, and the largest piece that its panes can show at once: in all, and clear of their bars.
 * @param {PaneSubject} subject
 */
function paneMeasure(subject) {
  const chain = paneChain(subject);
  if (!chain) return null;
  const { el, panes, clearing } = chain;
  const whole = subject.kind === 'content' ? paneContent(el) : el.getBoundingClientRect();
  return PANE_AXES.map((axis) => {
    const length = (/** @type {Area} */ area) => area[axis.to] - area[axis.from];
    const least = (/** @type {(pane: Element) => Area} */ part) => Math.min(Number.MAX_SAFE_INTEGER, ...panes.filter((pane) => paneScrolls(pane, axis)).map((pane) => length(part(pane))));
    return { length: length(whole), window: least(paneWindow), clear: least(clearing) };
  });
}

/**
 * Scrolls a piece of the subject into sight, and returns what shows of it, in this frame.
 * @param {PaneSubject} subject
 * @param {Area} piece From the subject's corner.
 * @returns {Area | null}
 */
function paneReveal(subject, piece) {
  const chain = paneChain(subject);
  if (!chain) return null;
  const { el, panes, clearing } = chain;
  const place = () => {
    if (subject.kind === 'frame') return areaInTab(piece, areaViewInside(/** @type {HTMLElement} */ (el), null));
    const { left, top } = subject.kind === 'content' ? paneContent(el) : el.getBoundingClientRect();
    return { left: left + piece.left, top: top + piece.top, right: left + piece.right, bottom: top + piece.bottom };
  };
  for (const pane of panes) {
    const [clear, now, { scale }] = [clearing(pane), place(), paneWindow(pane)];
    for (const { from, to } of PANE_AXES.filter((axis) => paneScrolls(pane, axis))) {
      const by = Math.trunc((now[from] + now[to] - clear[from] - clear[to]) / 2 / scale);
      if (by) pane.scrollBy({ [from]: by, behavior: 'instant' });
    }
  }
  const own = subject.kind === 'content' ? areaOverlap(place(), paneWindow(el)) : place();
  return areaOverlap(el === paneRoot() ? own : areaUncut(el, own), areaOfViewport());
}

/**
 * Returns where a pane has text, pictures or fields.
 * @param {Element} pane
 */
function paneDrawn(pane) {
  const range = document.createRange();
  return coverDrawnNodes(pane).slice(1).flatMap((node) => {
    const holder = node instanceof Element ? node : node.parentElement;
    const draws = node instanceof Text ? node.data.trim() !== '' : node instanceof Element && node.matches(`img, svg, video, input, textarea, select, ${POINT_EMBEDS}`);
    if (!draws || holder?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) === false) return [];
    range.selectNode(node);
    return [range.getBoundingClientRect()];
  });
}

/**
 * Reports whether a pane may draw its content only when it is scrolled there, as a virtual list does. The signs are a spacer that a
 * script has sized, or a long blank stretch.
 * @param {Element} pane
 */
function paneDrawsOnScroll(pane) {
  const [nodes, drawn] = [coverDrawnNodes(pane).slice(1), paneDrawn(pane)];
  const [content, frame] = [paneContent(pane), paneWindow(pane)];
  return PANE_AXES.filter((axis) => paneScrolls(pane, axis)).some(({ from, to, client }) => {
    const sized = from === 'top' ? /height|padding|margin|transform|--/ : /width|padding|margin|transform|--/;
    const isSpacer = (/** @type {Node} */ node) => {
      if (!(node instanceof HTMLElement) || !sized.test(node.style.cssText)) return false;
      const box = node.getBoundingClientRect();
      return box[to] - box[from] > pane[client] || ((box[to] > frame[to] || box[from] < frame[from]) && node.matches('div, tr, li') && !node.textContent?.trim());
    };
    let [reached, blank] = [content[from], 0];
    for (const box of drawn.toSorted((a, b) => a[from] - b[from])) [reached, blank] = [Math.max(reached, box[to]), Math.max(blank, box[from] - reached)];
    return Math.max(blank, content[to] - reached) > pane[client] / 2 || nodes.some(isSpacer);
  });
}
