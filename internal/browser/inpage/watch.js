// Holds an attempt back while the app is answering, and says when the page has changed.
//
// What is pending is known to main/ledger.js, in the page's own world. This
// side asks it by events, and adds what only concerns the document's loading.

/** How long a document is left to its parser, and then to its images. */
const WATCH_LOADING = 1000;
/** How long after a scripted change of style the page counts as moving. */
const WATCH_MOTION = 100;
/** With more restyled elements than this, they are not told apart. */
const WATCH_RESTYLED = 30;
/** The `horizon` (see settle.go) of a step that waits only for the tasks that are already due. */
const WATCH_DUE = 5;
/** The `horizon` of a step in the middle of a gesture. */
const WATCH_BRIEF = 100;

const watched = {
  drawn: false,
  awaited: false,
  /** When the document began, and then when it had been parsed. */
  loadingSince: 0,
  movedAt: -Infinity,
  /** @type {Map<Element, number>} When each had its style attribute changed. */
  restyled: new Map(),
  /** @type {MutationObserver | undefined} */
  changes: undefined,
  /** @type {{ busy: boolean, open?: object[], timers?: number[] } | undefined} */
  answer: undefined,
};

const WATCH_EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

function watchStart() {
  watched.loadingSince = performance.now();
  const moved = () => (watched.movedAt = performance.now());
  new MutationObserver((records) => {
    const now = performance.now();
    for (const { target } of records) watched.restyled.set(/** @type {Element} */ (target), now);
    if (watched.restyled.size <= WATCH_RESTYLED) return;
    watched.restyled.clear();
    moved();
  }).observe(document, { subtree: true, attributeFilter: ['style'] });
  addEventListener('scroll', moved, { capture: true, passive: true });
  addEventListener('prettyplay:news', watchNews);
  addEventListener('DOMContentLoaded', () => {
    watched.loadingSince = performance.now();
    trailStart();
    watchProgress();
  });
  addEventListener('load', watchProgress);
  if (document.readyState !== 'loading') trailStart();
}

/** @param {Event} event */
function watchNews(event) {
  const news = JSON.parse(/** @type {CustomEvent} */ (event).detail);
  if (news.answer) watched.answer = news.answer;
  else if (news.hastened) trailLookAgain();
  else notify({ news });
}

/**
 * Asks the ledger, or tells it something. In a sandbox without scripts there is none.
 * @param {'pending' | 'rest' | 'haste' | 'framing' | 'input' | 'scroll' | 'changed' | 'script' | 'clock' | 'timers'} name
 * @param {unknown} [detail]
 */
function watchAsk(name, detail) {
  watched.answer = /** @type {typeof watched.answer} */ (undefined);
  addEventListener('prettyplay:news', watchNews); // again, after a document.open()
  dispatchEvent(new CustomEvent('prettyplay:ask', { detail: JSON.stringify({ name, detail }) }));
  return watched.answer;
}

/** Answers as the Go type documentRest. @param {number} within In ms. */
function watchRest(within) {
  return watchAsk('rest', within) ?? { stirs: 'a document with no ledger' };
}

function watchProgress() {
  if (!watched.awaited) return;
  watched.awaited = false;
  notify({});
}

/**
 * Ends the attempt if the app has work pending that the question waits for.
 * @param {Question} q
 */
function watchLetAppFinish(q) {
  if (!q.ledger || !guardHearsEvents()) return;
  if (q.scriptArrived) watchAsk('script');
  const answer = watchAsk('pending', q.ledger);
  trailAsked(q.ledger.rules.action);
  const whole = q.ledger.horizon > WATCH_DUE;
  const signs = q.ledger.horizon > WATCH_BRIEF ? (q.ledger.rules.signs ?? []).filter(signShows) : [];
  const young = performance.now() - watched.loadingSince < WATCH_LOADING;
  const loading = young && (document.readyState === 'loading' || (whole && document.readyState !== 'complete'));
  if (q.ledger.giveUp || !(answer?.busy || loading || signs.length > 0 || (whole && watchAwaitsAutofocus(young)))) return;
  watched.awaited = true;
  if (signs.length > 0) watchForChange();
  throw new Unmet({ interim: true, cause: 'timeout', reason: 'the page is still busy', pending: [...(answer?.open ?? []), ...signs.map((sign) => ({ sign }))] });
}

/**
 * Reports whether to wait a frame for autofocus. The browser applies it only then, and would take the focus from our element.
 * @param {boolean} young
 */
function watchAwaitsAutofocus(young) {
  if (watched.drawn) return false;
  watched.drawn = !young || document.activeElement !== document.body || !document.querySelector('[autofocus]');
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
  if (watched.movedAt > since || watchAsk('framing')?.busy) return null;
  return [...watched.restyled].filter(([, at]) => at > since).map(([el]) => el);
}

/** Wakes Go at the next mutation. Other changes are left to its poll. */
function watchForChange() {
  watched.changes ??= new MutationObserver((_, observer) => {
    observer.disconnect();
    watchAsk('changed'); // an element that appears late may get its handlers later still
    notify({});
  });
  watched.changes.observe(document, WATCH_EVERYTHING);
}
