// Decides whether an element holds still. Watching it takes two frames, so that
// is done only when something on the page could be moving it.

/** Properties whose animation moves nothing. */
const MOTION_PAINT = /^(offset|computedOffset|easing|composite|opacity|visibility|filter|backdropFilter|fill|zIndex|(background|outline|stroke|textDecoration).*|.*([cC]olor|Shadow|Radius))$/;
/** Properties whose animation moves only the element and what is inside it. */
const MOTION_LOCAL = /^(transform|transformOrigin|translate|rotate|scale)$/;
/** A hidden or off-screen document gets no animation frames. There, this many ms without a move count as still. */
const MOTION_NO_FRAMES = 250;
/** Frames that are fewer ms apart than this are of one instant. */
const MOTION_INSTANT = 2;
const MOTION_UNDECIDED = { interim: true, cause: 'blocked', reason: 'the element was not seen to hold still' };

/** @type {WeakMap<Element, { token: number, rect: DOMRect, since: number, verdict?: 'still' | 'moving' }>} */
const motionSamples = new WeakMap();

/**
 * Returns an element and its ancestors.
 * @param {Element} el
 */
function motionAround(el) {
  /** @type {Set<Element>} */
  const around = new Set();
  for (let node = /** @type {Element | null | undefined} */ (el); node; node = pointParent(node)) around.add(node);
  return around;
}

/**
 * Reports whether a change in other could push the innermost of `around`. Nothing in an absolute or fixed box pushes what is outside.
 * @param {Element | null | undefined} other
 * @param {Set<Element>} around
 */
function motionCouldPush(other, around) {
  for (; other && !around.has(other); other = pointParent(other)) {
    if (/absolute|fixed/.test(getComputedStyle(other).position)) return false;
  }
  return true;
}

/**
 * Returns the running animations that could move the innermost of these elements.
 * @param {Set<Element>} around
 */
function motionAnimations(around) {
  const roots = new Set([...around].map((node) => /** @type {Document | ShadowRoot} */ (node.getRootNode())));
  return [...roots].flatMap((root) =>
    root.getAnimations().filter(({ playState, effect }) => {
      if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
      const carries = !!effect.target && around.has(effect.target) && !effect.pseudoElement;
      const properties = effect.getKeyframes().flatMap(Object.keys);
      return properties.some((name) => !MOTION_PAINT.test(name) && (carries || !MOTION_LOCAL.test(name))) && motionCouldPush(effect.target, around);
    }),
  );
}

/** @param {Element} el */
function motionPossible(el) {
  const restyled = watchRestyled();
  if (!restyled) return true;
  const around = motionAround(el);
  return restyled.some((other) => motionCouldPush(other, around)) || motionAnimations(around).length > 0;
}

/**
 * An animation stands at its start until the compositor takes it up, which can be many frames.
 * @param {Animation} a
 */
function motionIsStarting(a) {
  const byClock = a.timeline instanceof DocumentTimeline && a.playbackRate !== 0;
  return byClock && a.playState === 'running' && (a.pending || a.currentTime === 0);
}

/**
 * Ends the attempt unless the element is known to hold still.
 * @param {Question} q
 * @param {Element} el
 * @param {boolean} always Watch it even on a page at rest.
 */
function motionRequireStill(q, el, always) {
  const rect = el.getBoundingClientRect();
  let sample = motionSamples.get(el);
  if (sample?.token !== q.token) sample = undefined;
  if (!sample && !always && !motionPossible(el)) return;
  const unmoved = sample && sample.verdict !== 'moving' && areasEqual(sample.rect, rect);
  // In a document that is drawn, wait for the two frames however late they are: nothing can move the element without a frame.
  const drawn = guardHearsEvents() && !document.hidden && (!q.view || areaSize(q.view.shown) > 0);
  if (sample && unmoved && (sample.verdict || (!drawn && performance.now() - sample.since > MOTION_NO_FRAMES))) return;
  if (!unmoved) motionWatch(q, el);
  if (!sample || unmoved) throw new Unmet(MOTION_UNDECIDED);
  // Once it has been seen to move, that is a verdict, and the deadline applies.
  throw new Unmet({ cause: 'blocked', reason: `${describeElement(el)} keeps moving` });
}

/**
 * Compares an element's place over the next two frames, then wakes Go.
 * A busy browser draws several frames for one instant, in which nothing can move, so those count as one.
 * @param {Question} q
 * @param {Element} el
 */
function motionWatch(q, el) {
  /** @type {NonNullable<ReturnType<typeof motionSamples.get>>} */
  const sample = { token: q.token, rect: el.getBoundingClientRect(), since: performance.now() };
  motionSamples.set(el, sample);
  let first = Infinity;
  const animations = motionAnimations(motionAround(el));
  requestAnimationFrame(function compare() {
    const now = Number(document.timeline.currentTime);
    first = animations.some(motionIsStarting) ? Infinity : Math.min(first, now);
    if (!areasEqual(sample.rect, el.getBoundingClientRect())) sample.verdict = 'moving';
    else if (now - first >= MOTION_INSTANT) sample.verdict = 'still';
    if (sample.verdict) notify({});
    else requestAnimationFrame(compare);
  });
}
