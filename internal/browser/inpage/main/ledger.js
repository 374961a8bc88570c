// The ledger of the work that an input or a load has set off. With hooks.js it
// is the only code of ours in the page's own world; watch.js asks it by events.
//
// Every callback that the page schedules remembers the cause that was in force
// then, and runs under it. Work with no cause is the page's own business.
// docs/waiting.md has the rules for users.

/**
 * @typedef {object} Cause Why the code that runs now is running.
 * @property {'load' | 'pointing' | 'typing' | 'input'} origin
 * @property {Link} [link] The last request or timer on the way here.
 * @property {number} tasks How many immediate tasks have passed it on since then,
 * @property {number} frames and how many animation frames.
 */

/**
 * @typedef {object} Link A request or a timer, in a chain of causes.
 * @property {Link | undefined} before
 * @property {number} key The same for the like of it in any document.
 * @property {string} exact The same only for a repeat of it.
 * @property {string} [request] Its method and URL.
 * @property {Function} [callback]
 * @property {number} [delay]
 * @property {boolean} [failed]
 * @property {boolean} [write] An input itself sent it, to change something.
 * @property {boolean} [dropped] It was waited for in vain.
 */

/**
 * @typedef {object} Entry One piece of pending work.
 * @property {'task' | 'message' | 'frame' | 'timer' | 'request' | 'job'} kind
 * @property {Cause | null} cause What its callback runs under.
 * @property {boolean} counts Steps wait for it.
 * @property {number} delay The least horizon of a step that does.
 * @property {number} turn The turn in which it began,
 * @property {number} at and when.
 * @property {boolean} [decorative] It may only mark the end of an animation.
 */

/**
 * @typedef {object} LedgerQuestion
 * @property {number} horizon The longest timer to wait for.
 * @property {number[]} [known] The keys of work that is known to run in the background.
 * @property {string} [background] A pattern for the requests that the user has listed as such.
 * @property {'drop' | 'learn'} [giveUp] Stop waiting for what is pending, here or also in later documents.
 */

/** A timer this short means "next task". */
const LEDGER_TASK = 5;
/** A timer this short is waited for whatever set it. */
const LEDGER_BRIEF = 100;
/** The shortest timer that can be a notice's time on show. */
const LEDGER_NOTICE = 500;
/** The longest timer that can be a debounce. */
const LEDGER_DEBOUNCE = 1000;
/** Past these, a chain of tasks, frames, links or retries is a loop. */
const LEDGER_MOST = { tasks: 25, frames: 3, links: 200, retries: 5 };

const clock = performance.now.bind(performance);
const announce = dispatchEvent.bind(window);
const Announcement = CustomEvent;
const { parse: fromJSON, stringify: toJSON } = JSON;

const ledger = {
  /** @type {Set<Entry>} */
  entries: new Set(),
  /** @type {Set<Entry>} Those of them that are posted messages, oldest first. */
  messages: new Set(),
  /** @type {Cause | null | undefined} Null is no cause; undefined, code that came in by a way that we do not see. */
  current: undefined,
  /** @type {Cause} The last cause under which anything ran, */
  latest: { origin: 'load', tasks: 0, frames: 0 },
  /** and when. */
  latestAt: 0,
  turn: 0,
  turnOpen: false,
  /** The code of this turn has cleared a timer, as a debounce does. */
  cleared: false,
  /** @type {LedgerQuestion | undefined} What a step is waiting under. */
  awaited: undefined,
  /** @type {number[]} */
  known: [],
  /** @type {RegExp | undefined} */
  background: undefined,
  /** @type {Set<number>} Requests that were taken for long polls and then answered. */
  answered: new Set(),
  /** @type {{ record: MutationRecord, at: number }[]} The latest changes of the document since input. */
  changes: [],
  /** @type {MutationObserver | undefined} */
  observer: undefined,
};

/** @param {object} news */
function ledgerTell(news) {
  announce(new Announcement('prettyplay:news', { detail: toJSON(news) }));
}

/** @type {(() => void)[]} */
const ledgerQueue = [];
/** @type {(() => void) | undefined} */
let ledgerPost;
const Channel = MessageChannel;
const postToPort = MessagePort.prototype.postMessage;

/**
 * Runs a callback after the tasks that are already queued.
 * @param {() => void} callback
 */
function ledgerLater(callback) {
  if (!ledgerPost) {
    const channel = new Channel();
    channel.port1.onmessage = () => ledgerQueue.shift()?.();
    ledgerPost = () => postToPort.call(channel.port2, 0);
  }
  ledgerQueue.push(callback);
  ledgerPost();
}

/**
 * Begins a turn: the code that runs from now to the end of the task has this cause.
 * @param {Cause | null} cause
 */
function ledgerEnter(cause) {
  ledger.current = cause;
  ledger.cleared = false;
  ledger.turn++;
  if (cause) {
    ledger.latest = cause;
    // A scheduler with a message under way does this turn's work in that one.
    for (const entry of ledger.messages) if (!entry.cause) Object.assign(entry, { cause, counts: true });
  }
  if (ledger.turnOpen) return;
  ledger.turnOpen = true;
  ledgerLater(() => {
    if (ledger.current) ledger.latestAt = clock();
    ledger.turnOpen = false;
    ledger.current = undefined;
    ledgerProgress();
  });
}

/** @param {Cause['origin']} origin */
function ledgerBegin(origin) {
  if (origin !== 'load' && !ledger.observer) {
    ledger.observer = new MutationObserver((records) => {
      const at = clock();
      ledger.changes = [...ledger.changes, ...records.slice(-20).map((record) => ({ record, at }))].slice(-60);
    });
    ledger.observer.observe(document, { subtree: true, childList: true, characterData: true });
  }
  ledgerEnter({ origin, tasks: 0, frames: 0 });
}

/**
 * Notes pending work.
 * @param {Entry['kind']} kind
 * @param {Cause | null} cause
 * @param {number} delay
 */
function ledgerOpen(kind, cause, delay) {
  /** @type {Entry} */
  const entry = { kind, cause, counts: !!cause, delay, turn: ledger.turn, at: clock() };
  ledger.entries.add(entry);
  return entry;
}

/**
 * Ends an entry, and begins the turn of its callback.
 * @param {Entry} entry
 */
function ledgerRun(entry) {
  ledger.entries.delete(entry);
  ledgerEnter(entry.cause && !ledgerIgnores(entry.cause.link) ? entry.cause : null);
}

/** @param {Entry | undefined} entry */
function ledgerCancel(entry) {
  if (entry && ledger.entries.delete(entry) && ledger.awaited) ledgerLater(ledgerProgress);
}

/**
 * Passes a cause on to an immediate task or a frame.
 * @param {Cause | null} cause
 * @param {'tasks' | 'frames'} by
 */
function ledgerHop(cause, by) {
  return cause && cause[by] < LEDGER_MOST[by] ? { ...cause, [by]: cause[by] + 1 } : null;
}

/** @param {Link | undefined} link */
function ledgerChain(link) {
  const chain = [];
  for (; link; link = link.before) chain.push(link);
  return chain;
}

/**
 * Passes a cause on to a request or a timer, unless that only repeats an earlier one of its chain.
 * @param {Cause | null} cause
 * @param {Omit<Link, 'before'>} next
 * @returns {Cause | null}
 */
function ledgerLink(cause, next) {
  if (!cause) return null;
  const chain = ledgerChain(cause.link);
  const failures = chain.filter((link) => link.failed).length;
  const retrying = failures > 0 && failures <= LEDGER_MOST.retries && chain.find((link) => link.request)?.failed;
  const same = chain.filter((link) => link.exact === next.exact || (next.callback && link.callback === next.callback && link.delay === next.delay));
  // A list is often fetched twice: before a change, and after it.
  const loops = !retrying && same.length > (next.request ? 1 : 0);
  if (!loops && chain.length < LEDGER_MOST.links) return { origin: cause.origin, link: { ...next, before: cause.link }, tasks: 0, frames: 0 };
  if (loops && cause.origin === 'load') {
    // Every load would wait for the first rounds of this poll, so what paces it is remembered.
    const pacing = next.request ? chain.slice(0, 2).filter((link, _, last) => last.every((other) => other.exact === next.exact) && link.request) : chain.filter((link) => link.delay === next.delay);
    for (const link of pacing) ledgerTell({ learn: link.key });
  }
  return null;
}

/**
 * Reports whether a chain passes through work that runs in the background.
 * @param {Link | undefined} last
 */
function ledgerIgnores(last) {
  return ledgerChain(last).some((link) => link.dropped || (!link.write && ledger.known.includes(link.key)) || (link.request && ledger.background?.test(link.request)));
}

/** @param {string} text */
function ledgerHash(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

/**
 * Reports whether an animation takes words off the page. Until it ends they can still
 * be read, and a dialog that holds them still hides the rest from assistive technology.
 * @param {KeyframeEffect} effect
 */
function ledgerTakesAway(effect) {
  const last = effect.getKeyframes().at(-1);
  const gone = last?.opacity === '0' || last?.height === '0px' || /translate.*[1-9]\d/.test(String(last?.transform));
  return gone && !effect.pseudoElement && !!effect.target?.textContent?.trim();
}

/**
 * Stops counting the timers that end together with a movement or a fade, such as a button's ripple.
 * @param {Entry[]} entries
 */
function ledgerSpareDecoration(entries) {
  const timers = entries.filter((entry) => entry.decorative);
  if (timers.length === 0) return;
  const effects = document.getAnimations().map(({ effect }) => effect).filter((effect) => effect instanceof KeyframeEffect);
  for (const timer of timers) {
    const alike = effects.filter((effect) => {
      const lasts = Number(effect.getComputedTiming().endTime);
      return timer.delay >= lasts && timer.delay <= lasts + 50 && effect.getKeyframes().some((frame) => frame.opacity || frame.transform || frame.height);
    });
    if (alike.some(ledgerTakesAway)) timer.decorative = false;
    else if (alike.length > 0) timer.counts = false;
  }
}

/**
 * Reports whether a change put words in a live region, or in a box that floats over the page.
 * @param {MutationRecord} record
 */
function ledgerShowsNotice(record) {
  const LIVE = '[role=status], [role=alert], [aria-live]:not([aria-live=off]), output';
  return (record.type === 'childList' ? [...record.addedNodes] : [record.target]).some((node) => {
    const el = node instanceof Element ? node : node.parentElement;
    if (!el?.isConnected || !node.textContent?.trim()) return false;
    return el.closest(LIVE) || el.querySelector(LIVE) || [el, el.parentElement].some((box) => box && getComputedStyle(box).position === 'fixed');
  });
}

/**
 * Stops counting the timers that were set as a notice appeared. Waiting for its removal would hide it from checks.
 * @param {Entry[]} entries
 */
function ledgerSpareNotices(entries) {
  for (const timer of entries) {
    // Before any answer, a timer that looks like a debounce is one, whatever is shown meanwhile.
    const answered = ledgerChain(timer.cause?.link).some((link) => link.request);
    if (timer.kind !== 'timer' || timer.delay < LEDGER_NOTICE || !(answered || timer.decorative)) continue;
    if (ledger.changes.some(({ record, at }) => Math.abs(at - timer.at) < LEDGER_BRIEF && ledgerShowsNotice(record))) timer.counts = false;
  }
}

/** @param {number} horizon */
function ledgerPending(horizon) {
  const pending = [...ledger.entries].filter((entry) => entry.counts && entry.delay <= horizon && !ledgerIgnores(entry.cause?.link));
  ledgerSpareDecoration(pending);
  ledgerSpareNotices(pending);
  return pending.filter((entry) => entry.counts);
}

function ledgerProgress() {
  if (!ledger.awaited || ledger.current || ledgerPending(ledger.awaited.horizon).length > 0) return;
  ledger.awaited = undefined;
  ledgerTell({ idle: true });
}

/** @param {Entry} entry */
function ledgerName(entry) {
  const request = entry.kind === 'request' && entry.cause?.link?.request;
  return request ? request.replace(/[?#].*/s, '') : entry.kind === 'timer' ? `a timer of ${Math.round(entry.delay)} ms` : '';
}

/**
 * @param {Entry} entry
 * @param {boolean} learn
 */
function ledgerGiveUp(entry, learn) {
  const link = entry.cause?.link;
  entry.counts = false;
  if (!link) return;
  link.dropped = true;
  if (learn && link.request) ledgerTell({ learn: link.key, endless: link.request.replace(/[?#].*/s, '') });
}

/** @param {LedgerQuestion} q */
function ledgerAnswer(q) {
  ledger.known = q.known ?? [];
  if (q.background && ledger.background?.source !== q.background) ledger.background = new RegExp(q.background);
  if (q.giveUp) for (const entry of ledgerPending(q.horizon)) ledgerGiveUp(entry, q.giveUp === 'learn');
  const pending = ledgerPending(q.horizon);
  const busy = !q.giveUp && (pending.length > 0 || !!ledger.current);
  if (busy) ledger.awaited = q;
  ledgerTell({ answer: { busy, names: pending.map(ledgerName).filter(Boolean).slice(0, 5) } });
}

/** Counts the brief work that this turn has scheduled: it made the change that a step was waiting for. */
function ledgerAdopt() {
  for (const entry of ledger.entries) {
    if (entry.turn === ledger.turn && entry.kind !== 'request' && entry.delay <= LEDGER_BRIEF) entry.counts = true;
  }
}
