// Elements that are "arriving": not shown yet, but fading or sliding in, or waiting to be scrolled to. A check is judged without
// them and then with them. If the two verdicts differ, it has to wait.

/** How long after being scrolled to an element may take to begin to show. */
const ARRIVAL_TIME = 200;
/** The properties whose animation can bring something into sight. */
const REVEALING = /opacity|transform|translate|scale|clip|[hH]eight|[wW]idth|left|right|top|bottom|inset|margin|grid|flex/;

const arriving = {
  /** Whether arriving elements count as shown for now. */
  counted: false,
  /** Whether this document is a copy of a page (see inspect/copy.js). In a copy, all that is not clipped away counts as shown. */
  isCopy: false,
  /** Whether an arriving element has been met since nowAndSoon began. */
  suspected: false,
  /** Whether the last search would have found more if they had counted. */
  missed: false,
  /** @type {Set<Element>} The transparent ones that counted because they lie outside the viewport. */
  unvisited: new Set(),
  /** @type {Map<string, {el: Element, at: number}>} The one of each kind that was scrolled to. */
  visits: new Map(),
};

/** @param {Element} el in the layout, and not shown now */
function mayYetShow(el) {
  if (arriving.isCopy) return !selfAndAncestors(el).some(isClippedAway);
  const may = oncePerPass(isBeingRevealed, el) || awaitsScrolling(el);
  arriving.suspected ||= may;
  return may && arriving.counted;
}

/** @param {Element} el */
function runningAnimationsOf(el) {
  return Element.prototype.getAnimations.call(el).filter(({ playState }) => playState === 'running');
}

/** @param {Animation} animation */
function isEndless(animation) {
  return animation.effect?.getComputedTiming().endTime === Infinity || !(animation.timeline instanceof DocumentTimeline);
}

/** @param {Element} el @returns {boolean} */
function isBeingRevealed(el) {
  const reveals = (/** @type {Animation} */ each) => !isEndless(each) && each.effect instanceof KeyframeEffect && REVEALING.test(each.effect.getKeyframes().flatMap(Object.keys).join());
  const parent = pointParent(el);
  return runningAnimationsOf(el).some(reveals) || (!!parent && oncePerPass(isBeingRevealed, parent));
}

/** Whether a node shows, or is fading or sliding in. It is for a picture of the page, which cannot wait. @param {Element | Text} node @param {Element} el the node, or what it is drawn in */
function countsAsShown(node, el) {
  if (node instanceof Text ? shownBoxesOf(node, el).length > 0 : isShown(el)) return true;
  return isRendered(el) && !isShown(el) && oncePerPass(isOnItsWay, el);
}

/** Whether nothing hides el but an animation that is under way. It is stricter than isBeingRevealed. @param {Element} el */
function isOnItsWay(el) {
  const box = Element.prototype.getBoundingClientRect.call(el);
  for (const at of selfAndAncestors(el)) {
    if (!isShown(at) && !oncePerPass(runningAnimationsOf, at).every(isEndless)) return true;
    const { opacity, overflow } = styleOf(at);
    const cuts = at !== el && overflow !== 'visible' && areaSize(areaOverlap(box, Element.prototype.getBoundingClientRect.call(at))) <= 1;
    if (cuts || Number(opacity) < LEAST_OPACITY || isClippedAway(at)) return false;
  }
  return false;
}

/** Many pages fade a section in when it is first scrolled to. @param {Element} el */
function awaitsScrolling(el) {
  const box = Element.prototype.getBoundingClientRect.call(el);
  if (!isTransparent(el) || areaSize(areaOverlap(box, oncePerPass(windowOfBox, el))) <= 1) return false;
  const visit = arriving.visits.get(shapeOf(el));
  if (visit && performance.now() - visit.at < ARRIVAL_TIME) return true;
  // A similar element stayed transparent when scrolled to, so these are probably buttons that show only on hover.
  if ((visit?.el.isConnected && isTransparent(visit.el)) || (box.top < innerHeight && box.bottom > 0)) return false;
  arriving.unvisited.add(el);
  return true;
}

/**
 * Returns what judge says of the page as it is, and what it says with all that may be arriving.
 * @template T
 * @param {() => T} judge
 * @returns {[T, T]}
 */
function nowAndSoon(judge) {
  arriving.suspected = false;
  const now = inOnePass(judge);
  if (!arriving.suspected) return [now, now];
  arriving.unvisited.clear();
  arriving.counted = true;
  try {
    return [now, inOnePass(judge)];
  } finally {
    arriving.counted = false;
  }
}

/** Scrolls to the first thing that nowAndSoon has counted as waiting for that. @param {(el: Element) => boolean} matters */
function visitArriving(matters) {
  const all = [...arriving.unvisited];
  const el = all.find(matters) ?? all[0];
  if (!el) return;
  arriving.visits.set(shapeOf(el), { el, at: performance.now() });
  el.scrollIntoView({ block: 'center', behavior: 'instant' });
}

/** Whether el or an ancestor is in a finite animation, such as a popup that is opening. @param {Element} el */
function isAnimated(el) {
  return selfAndAncestors(el).some((each) => !runningAnimationsOf(each).every(isEndless));
}

/** Runs a search. Outside a pass, a missed arriving element sets `arriving.missed` and is scrolled to. @param {() => Element[]} search */
function searchWhatShows(search) {
  if (passMemory) return search();
  const [now, soon] = nowAndSoon(search);
  arriving.missed = soon.length > now.length;
  if (!arriving.missed) return now;
  const missed = new Set(soon).difference(new Set(now));
  inOnePass(() => visitArriving((el) => selfAndAncestors(el).some((above) => missed.has(above))));
  return now;
}
