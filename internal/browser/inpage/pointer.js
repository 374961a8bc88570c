// Finds the point at which an element takes the pointer.

/**
 * @typedef {object} Aim See the Go type of that name.
 * @property {Spot} [position]
 * @property {boolean} enabled
 * @property {string} guard
 * @property {number} gesture
 * @property {boolean} frames
 * @property {number} nudge
 */

/** @type {ScrollLogicalPosition[]} Where to scroll an element that lies under a sticky bar. */
const POINT_ALIGNMENTS = ['end', 'start', 'center'];
/** How long to leave a page alone after scrolling did not help. Some take no clicks until they have been still for a while. */
const POINT_REST = 1000;
const POINT_EMBEDS = 'iframe, frame, object, embed';

/** @type {{ el: Element, hit: Element, at: number } | undefined} The last element that stayed covered however we scrolled. */
let pointStuck;

/** @type {Record<string, (q: Question, ...args: any[]) => unknown>} */
const AIMS = {
  /** @param {Aim} aim */
  aim(q, aim) {
    const el = probeVisible(q);
    if (aim.enabled) probeEnabled(el);
    motionRequireStill(q, el, aim.frames);
    // An icon in a button may take no pointer events itself.
    const target = el.matches('input, textarea, select') ? el : (el.closest('button, [role=button], a, [role=link]') ?? el);
    const before = el.getBoundingClientRect();
    const scrolls = q.options.scroll !== 'none';
    if (scrolls && aim.nudge) pointAlign(el, POINT_ALIGNMENTS[POINT_ALIGNMENTS.length - aim.nudge]);
    else if (scrolls && !pointIsFree(el, target, aim, q.view)) pointReveal(el, aim.position);
    let point = pointOn(el, aim.position);
    let hit = point && hitAt(point);
    const resting = !q.last && pointStuck?.el === el && pointStuck.hit === hit && performance.now() - pointStuck.at < POINT_REST;
    for (const alignment of scrolls && !resting ? POINT_ALIGNMENTS : []) {
      if (hit && hitReaches(hit, target)) break;
      pointAlign(el, alignment, aim.position);
      point = pointOn(el, aim.position);
      hit = point && hitAt(point);
    }
    if (!point || !hit) throw new Unmet({ cause: 'blocked', reason: `${describeElement(el)} is outside the viewport` });
    if (!hitReaches(hit, target)) {
      if (!resting) pointStuck = { el, hit, at: performance.now() };
      throw hitCovered(el, hit);
    }
    if (aim.nudge || !areasEqual(before, el.getBoundingClientRect())) {
      // Scroll handlers run in the next frame. They may move things, or close the menu that a click now would open.
      motionWatch(q, el);
      throw new Unmet(MOTION_UNDECIDED);
    }
    guardArm(aim, target);
    return { ...pointInTab(point, q.view), guarded: guardHearsEvents() && !hit.matches(POINT_EMBEDS) };
  },

  /**
   * Checks that this document lets the pointer through to one of its frames.
   * @param {Aim} aim
   * @param {number} element
   * @param {Spot} point In the tab.
   * @param {FrameView} inner The view by which the point was computed.
   */
  aimThrough(q, aim, element, point, inner) {
    const el = kept(element);
    if (!(el instanceof HTMLElement)) throw new Unmet({ cause: 'not found', reason: 'the frame is gone' });
    const now = areaViewInside(el, q.view);
    if (now.matrix.some((n, i) => n !== inner.matrix[i])) motionWatch(q, el);
    motionRequireStill(q, el, aim.frames && !q.view);
    const hit = hitAt(pointInFrame(point, q.view));
    if (!hit) throw new Unmet({ cause: 'blocked', reason: `it is outside the visible part of ${describeElement(el)}` });
    if (hit !== el) throw hitCovered(el, hit);
    if (aim.guard === 'press') guardArm(aim, null);
  },

  scrollIntoViewIfNeeded(q) {
    const el = probeOne(q);
    if (areasDrawn(el).length === 0) throw new Unmet({ cause: 'hidden', reason: `${describeElement(el)} is not displayed` });
    const before = areaInTab(el.getBoundingClientRect(), q.view);
    const inView = areaSize(areaShown(el, q.view)) >= areaSize(before) && areaSize(before) > 0;
    // Wait two frames, so that a new IntersectionObserver reports before we scroll. Many pages read only a batch's first entry.
    motionRequireStill(q, el, !inView);
    if (inView) return;
    pointReveal(el);
    watched.movedAt = performance.now();
    watchAsk('scroll'); // scroll handlers, and the frames above in other processes
  },
};

/**
 * Reports whether the element is wholly in view and takes the pointer where it is.
 * @param {Element} el
 * @param {Element} target
 * @param {Aim} aim
 * @param {FrameView} [view]
 */
function pointIsFree(el, target, aim, view) {
  const rect = el.getBoundingClientRect();
  if (!areasEqual(rect, areaOverlap(rect, areaOfViewport()))) return false;
  const inTab = areaInTab(rect, view);
  if (view && !areasEqual(inTab, areaOverlap(inTab, view.shown))) return false;
  const point = pointOn(el, aim.position);
  const hit = point && hitAt(point);
  return !!hit && hitReaches(hit, target);
}

/**
 * Scrolls as little as will show the element, or to the middle if none of it showed.
 * @param {Element} el
 * @param {Spot} [position]
 */
function pointReveal(el, position) {
  const box = el.getClientRects().length > 0 ? el : (el.firstElementChild ?? pointParent(el) ?? el);
  const hidden = areaSize(areaShown(box)) === 0;
  box.scrollIntoView({ block: hidden ? 'center' : 'nearest', inline: 'nearest', behavior: 'instant' });
  pointRevealPosition(el, position);
}

/**
 * @param {Element} el
 * @param {ScrollLogicalPosition} alignment
 * @param {Spot} [position]
 */
function pointAlign(el, alignment, position) {
  el.scrollIntoView({ block: alignment, inline: alignment, behavior: 'instant' });
  pointRevealPosition(el, position);
}

/**
 * Brings a position into view on an element that is larger than what shows it.
 * @param {Element} el
 * @param {Spot} [position]
 */
function pointRevealPosition(el, position) {
  if (!position) return;
  for (let box = pointParent(el); box; box = pointParent(box)) {
    const { x, y } = /** @type {Spot} */ (pointOn(el, position));
    const edge = box === document.scrollingElement ? areaOfViewport() : box.getBoundingClientRect();
    const left = x < edge.left || x >= edge.right ? x - (edge.left + edge.right) / 2 : 0;
    const top = y < edge.top || y >= edge.bottom ? y - (edge.top + edge.bottom) / 2 : 0;
    if (left || top) box.scrollBy({ left, top, behavior: 'instant' });
  }
}

/**
 * Returns the position within the padding box, or else the middle of the first box in the viewport.
 * @param {Element} el
 * @param {Spot} [position]
 * @returns {Spot | undefined}
 */
function pointOn(el, position) {
  if (position) {
    const { left, top } = el.getBoundingClientRect();
    const style = getComputedStyle(el);
    return { x: left + parseFloat(style.borderLeftWidth) + position.x, y: top + parseFloat(style.borderTopWidth) + position.y };
  }
  const area = areasDrawn(el)
    .map((box) => areaOverlap(box, areaOfViewport()))
    .find((box) => areaSize(box) > 0.99);
  return area && { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2 };
}

/**
 * @param {Element} el
 * @param {Element} hit
 */
function hitCovered(el, hit) {
  if (hitReaches(el, hit)) {
    return new Unmet({ cause: 'blocked', reason: `${describeElement(el)} takes no pointer events there: they go to ${describeElement(hit)} around it` });
  }
  // The outermost part of what covers it is usually the banner or dialog to close.
  let cover = hit;
  for (let above = pointParent(cover); above && !hitReaches(el, above); above = pointParent(above)) cover = above;
  const hints = cover === hit ? [] : [hint`which is part of ${describeElement(cover)}`];
  return new Unmet({ cause: 'blocked', reason: `${describeElement(el)} is covered by ${describeElement(hit)}`, hints, clear: hitSpotBeside(cover, hit) });
}

/**
 * Returns a point beside a floating cover that the pointer is on. Hovering may be what keeps the cover open, as with a toast.
 * @param {Element} cover @param {Element} hit
 */
function hitSpotBeside(cover, hit) {
  const held = selfAndAncestors(hit).find((part) => liesIn(part, cover) && floats(part) && matchesCSS(part, ':hover'));
  if (!held || window !== window.top) return undefined;
  const { left, top, right, bottom } = held.getBoundingClientRect();
  return [{ x: left, y: bottom + 8 }, { x: right + 8, y: top }, { x: left - 8, y: top }, { x: left, y: top - 8 }].find(({ x, y }) => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight);
}
