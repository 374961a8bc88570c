// Knows what the page is about to do, and says when it has changed.
//
// A step here takes a tenth of Playwright's time, so it could reach the page
// before a handler that is attached just after load, or before the render that
// the last click scheduled. So work that the page schedules right after loading
// or input is waited for. A page that schedules none costs nothing.

const WATCH_GRACE_AFTER_INPUT = 60;
const WATCH_GRACE_AFTER_LOAD = 100;
/** A timer this short means "next task". Even a matcher lets it run. */
const WATCH_IMMEDIATE = 5;
/** How long a document that is still being parsed is left to it. */
const WATCH_PARSING = 1000;
/** How long after a scripted change of style the page counts as moving. */
const WATCH_MOTION = 100;
/** With more restyled elements than this, they are not told apart. */
const WATCH_RESTYLED = 30;
const WATCH_INPUT = ['pointerdown', 'pointerup', 'pointerover', 'click', 'keydown', 'keyup', 'input', 'change', 'focusin', 'drop'];

const watched = {
  /** Work that is due before this time counts as the answer to the last input or load. */
  graceEnds: 0,
  /** The grace of an event whose handlers are still running. */
  opening: 0,
  immediate: 0,
  soon: 0,
  /** When the last short timer outside any grace period is due. */
  lastDue: -Infinity,
  frameAsked: false,
  frameAgain: false,
  frameCounts: false,
  drawn: false,
  awaited: false,
  begunAt: 0,
  parsedAt: 0,
  movedAt: -Infinity,
  /** @type {Map<Element, number>} When each had its style attribute changed. */
  restyled: new Map(),
  mutatedAt: 0,
  /** @type {MutationObserver | undefined} */
  changes: undefined,
  /** @type {MutationObserver | undefined} */
  quiet: undefined,
};

const WATCH_EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

function watchStart() {
  watched.begunAt = performance.now();
  if (document.readyState !== 'loading') watched.parsedAt = watched.begunAt;
  const moved = () => (watched.movedAt = performance.now());
  new MutationObserver((records) => {
    const now = performance.now();
    for (const { target } of records) watched.restyled.set(/** @type {Element} */ (target), now);
    if (watched.restyled.size <= WATCH_RESTYLED) return;
    watched.restyled.clear();
    moved();
  }).observe(document, { subtree: true, attributeFilter: ['style'] });
  const passive = { capture: true, passive: true };
  addEventListener('scroll', moved, passive);
  addEventListener('prettyplay:scheduled', (event) => watchScheduled(/** @type {CustomEvent} */ (event).detail));
  for (const type of WATCH_INPUT) addEventListener(type, () => watchStir(WATCH_GRACE_AFTER_INPUT), passive);
  addEventListener('DOMContentLoaded', () => {
    watched.parsedAt = performance.now();
    watchStir(WATCH_GRACE_AFTER_LOAD);
  }, passive);
  addEventListener('load', () => watchStir(WATCH_GRACE_AFTER_LOAD));
}

/**
 * Opens a grace period. It runs from the end of the event's handlers, however slow they are.
 * @param {number} grace
 */
function watchStir(grace) {
  const open = watched.opening > 0;
  watched.opening = Math.max(watched.opening, grace);
  if (open) return;
  setTimeout(() => {
    watched.graceEnds = Math.max(watched.graceEnds, performance.now() + watched.opening);
    watched.opening = 0;
    watchProgress();
  });
}

/** Returns how much is left of the grace period. */
function watchGraceLeft() {
  const now = performance.now();
  if (!watched.parsedAt && now - watched.begunAt < WATCH_PARSING) return WATCH_GRACE_AFTER_LOAD;
  return Math.max(watched.opening || -1, watched.graceEnds - now);
}

/**
 * Shadows a callback of the page with one of ours, which runs right after it.
 * @param {number} delay In ms; negative for the next frame.
 */
function watchScheduled(delay) {
  if (delay >= 0) {
    if (delay <= watchGraceLeft()) watchTimer(delay);
    else if (delay <= WATCH_GRACE_AFTER_INPUT) watched.lastDue = Math.max(watched.lastDue, performance.now() + delay);
    return;
  }
  watched.frameCounts ||= watchGraceLeft() >= 0;
  if (watched.frameAsked) {
    // Asked from inside a frame, before our own callback: an animation.
    watched.frameAgain = true;
    return;
  }
  watched.frameAsked = true;
  requestAnimationFrame(() => {
    const again = watched.frameAgain;
    watched.frameAsked = watched.frameCounts = watched.frameAgain = false;
    if (again) watchScheduled(delay);
    watchProgress();
  });
}

/** @param {number} delay */
function watchTimer(delay) {
  const kind = delay <= WATCH_IMMEDIATE ? 'immediate' : 'soon';
  watched[kind]++;
  setTimeout(() => {
    watched[kind]--;
    if (watched[kind] === 0) watchProgress();
  }, delay);
}

function watchProgress() {
  if (!watched.awaited) return;
  watched.awaited = false;
  notify({});
}

/**
 * Ends the attempt if the app is in the middle of something that its patience covers.
 * @param {Question} q
 */
function watchLetAppFinish(q) {
  if (!q.patience || !guardHearsEvents()) return;
  if (q.answered) {
    watchTimer(0); // the handlers of the response
    watchCatchUp();
  }
  const now = performance.now();
  let busy = watched.immediate > 0 || (!watched.parsedAt && document.readyState !== 'complete' && now - watched.begunAt < WATCH_PARSING);
  if (q.patience > 1) {
    // A frame that is hidden or off screen may never be drawn.
    busy ||= watched.soon > 0 || (watched.frameCounts && (watched.opening > 0 || now < watched.graceEnds + WATCH_MOTION));
    busy ||= document.readyState !== 'complete' && now - watched.parsedAt < WATCH_GRACE_AFTER_LOAD;
    busy ||= watchAwaitsAutofocus(now);
  }
  if (!busy) return;
  watched.awaited = true;
  throw new Unmet({ interim: true, cause: 'timeout', reason: 'the page is still busy' });
}

/**
 * The browser focuses an autofocus element only in the next frame, and would take the focus from ours.
 * @param {number} now
 */
function watchAwaitsAutofocus(now) {
  if (watched.drawn) return false;
  watched.drawn = now - watched.parsedAt > WATCH_PARSING || document.activeElement !== document.body || !document.querySelector('[autofocus]');
  if (watched.drawn) return false;
  requestAnimationFrame(() => {
    watched.drawn = true;
    watchProgress();
  });
  return true;
}

/** Returns the elements that a script may be animating, or null if anything may be moving. */
function watchRestyled() {
  const since = performance.now() - WATCH_MOTION;
  if (watched.frameAsked || watched.movedAt > since) return null;
  return [...watched.restyled].filter(([, at]) => at > since).map(([el]) => el);
}

/** Opens a grace period after the fact: the task that just ran may have left the rest of its work for a moment later. */
function watchCatchUp() {
  watchStir(WATCH_GRACE_AFTER_INPUT);
  const left = watched.lastDue - performance.now();
  if (left > -WATCH_GRACE_AFTER_INPUT) watchTimer(Math.max(0, Math.ceil(left)));
  watched.frameCounts ||= watched.frameAsked;
}

/** Wakes Go at the next mutation. Other changes are left to its poll. */
function watchForChange() {
  watched.changes ??= new MutationObserver((_, observer) => {
    observer.disconnect();
    watchCatchUp();
    notify({});
  });
  watched.changes.observe(document, WATCH_EVERYTHING);
}

/** Returns for how many ms the document has not changed. The first call starts the count. */
function watchQuiet() {
  if (!watched.quiet) {
    watched.quiet = new MutationObserver(() => (watched.mutatedAt = performance.now()));
    watched.quiet.observe(document, WATCH_EVERYTHING);
    watched.mutatedAt = performance.now();
  }
  // Input that has changed nothing yet may be about to.
  const stirredAt = watched.graceEnds - WATCH_GRACE_AFTER_LOAD;
  return watched.opening ? 0 : performance.now() - Math.max(watched.mutatedAt, stirredAt);
}
