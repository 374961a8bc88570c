// The "ledger" lists the pending work (tasks, timers, frames, requests) that an input or a load has set off. The
// files of this folder run in the page's own world, and watch.js talks to them by events.
//
// Every callback that the page schedules remembers the current cause, such as a click, and later runs with that cause. So a
// click, its request and a timer set by the response form one chain. A "turn" is the code that runs with one cause until its
// task ends. Steps never wait for work with no cause, and rules.js decides about the rest.

/**
 * @typedef {object} Cause Why the code that runs now is running.
 * @property {'load' | 'pointing' | 'typing' | 'input'} origin
 * @property {Owner} owner
 * @property {Link} [link] The last request, timer or message on the way here.
 * @property {number} tasks How many immediate tasks have passed it on since then,
 * @property {number} frames and how many animation frames.
 */

/** @typedef {{ action?: number }} Owner The action that sent an input. Go's first question afterwards fills it in. */

/**
 * @typedef {object} Link A request, a timer or a message, in a chain of causes.
 * @property {Link} [before]
 * @property {string} [exact] Its method, URL and body, or the stack that set the timer. Equal in a repeat.
 * @property {string} [request] Its method and URL,
 * @property {string} [operation] and the GraphQL operation in its body.
 * @property {string} [channel] Where a message came from.
 * @property {Function} [callback]
 * @property {number} [delay]
 * @property {boolean} [far] A long timer, which is waited for only if the action's saved answer lists it.
 * @property {boolean} [again] The chain has a request to the same path, or a timer with the same callback.
 * @property {boolean} [repeat] It begins another round of a loop,
 * @property {boolean} [polls] whose last round sent a request.
 * @property {boolean} [streams] Its answer has begun.
 * @property {boolean} [failed]
 * @property {boolean} [credited] A timer that is known to have had an effect, such as new text or a request.
 * @property {boolean} [dropped] Nothing that follows from it is waited for.
 */

/**
 * @typedef {object} Entry One piece of pending work.
 * @property {'task' | 'message' | 'frame' | 'timer' | 'request' | 'job'} kind
 * @property {Cause | null} cause What its callback runs under.
 * @property {boolean} counts Steps wait for it, if the rules admit its cause.
 * @property {number} delay A step waits for it only if the step's horizon is at least this.
 * @property {number} turn The turn in which it began,
 * @property {number} at and when.
 * @property {boolean} [decorative] It may only mark the end of an animation.
 * @property {boolean} [adopted] The turn that made the change that a step was waiting for scheduled it.
 */

/**
 * @typedef {object} LedgerQuestion
 * @property {number} horizon The longest timer to wait for.
 * @property {Rules} rules
 * @property {boolean} [brief] No timer is waited for that was set as words appeared.
 * @property {boolean} [haste] Idle time may be skipped. See haste.js.
 * @property {boolean} [alone] Nothing is under way outside this document.
 * @property {boolean} [giveUp] Stop waiting for what is pending.
 */

/** A timer this short means "next task". */
const LEDGER_TASK = 5;
/** A timer this short is waited for whatever set it. */
const LEDGER_BRIEF = 100;
/** The longest timer that is waited for though no answer lists it. */
const LEDGER_USUAL = 1000;
/** A timer this long is never part of an answer. */
const LEDGER_TOO_LONG = 5000;
/** Past these, a chain of tasks, frames, links or retries is a loop. */
const LEDGER_MOST = { tasks: 25, frames: 3, links: 400, retries: 5 };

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
  /** Steps wait for the current cause. */
  atWork: false,
  /** @type {Cause} The last input or load. */
  root: { origin: 'load', owner: {}, tasks: 0, frames: 0 },
  /** @type {Cause | undefined} The last cause that ran and that steps wait for, */
  latest: undefined,
  /** and when. */
  latestAt: 0,
  turn: 0,
  turnOpen: false,
  /** The code of this turn has cleared a timer, as a debounce does. */
  cleared: false,
  /** @type {string | undefined} The request whose answer this turn handles. */
  serving: undefined,
  /** @type {LedgerQuestion | undefined} The question of the step that is waiting now. */
  awaited: undefined,
};

/** @param {object} news */
function ledgerTell(news) {
  announce(new Announcement('prettyplay:news', { detail: toJSON(news) }));
}

/**
 * Reports a part of the answer to an action. The Go type answer.News has the fields.
 * @param {Cause | null | undefined} cause
 * @param {object} part
 */
function ledgerReport(cause, part) {
  if (!cause) return;
  const background = ledgerChain(cause.link).some((link) => link.request && rulesMatch(rulesNow.background, link.request));
  // Until the action is named, it is not known which timers its answer lists.
  if (background || (cause.owner.action !== undefined && !rulesAdmit(cause))) return;
  const load = cause.origin === 'load';
  // What a frame of another site loads by itself, such as an advertisement, answers nothing.
  if (!load || !isForeignFrame()) ledgerTell({ part: { action: cause.owner.action, load, ...part } });
}

function isForeignFrame() {
  try {
    return top?.origin !== window.origin;
  } catch {
    return true;
  }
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
  ledger.atWork = !!cause && rulesAdmit(cause);
  ledger.cleared = false;
  ledger.serving = undefined;
  ledger.turn++;
  if (cause && ledger.atWork) {
    ledger.latest = cause;
    // A scheduler such as React's may have posted its message already, and will do this turn's work when that arrives.
    for (const entry of ledger.messages) if (!entry.cause || !rulesAdmit(entry.cause)) Object.assign(entry, { cause, counts: true });
  }
  if (ledger.turnOpen) return;
  ledger.turnOpen = true;
  ledgerLater(() => {
    if (ledger.atWork) ledger.latestAt = clock();
    ledger.turnOpen = ledger.atWork = false;
    ledger.current = ledger.serving = undefined;
    ledgerProgress();
  });
}

/** @param {Cause['origin']} origin */
function ledgerBegin(origin) {
  if (origin !== 'load') changesObserve();
  const { owner } = ledger.root;
  // A document's last load event may come after the next input.
  const root = { origin, owner: origin === 'load' || owner.action === undefined ? owner : {}, tasks: 0, frames: 0 };
  if (origin !== 'load') ledger.root = root;
  if (root.owner !== owner) changes.removed.clear();
  ledgerEnter(root);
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
  ledgerEnter(entry.cause);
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

/** Returns a link and those before it, the latest first. @param {Link | undefined} link */
function ledgerChain(link) {
  const chain = [];
  for (; link; link = link.before) chain.push(link);
  return chain;
}

/** @param {string} request */
const withoutQuery = (request) => request.split('?', 1)[0];

/**
 * Passes a cause on to a request, a timer or a message.
 * @param {Cause | null} cause
 * @param {Link} link
 * @returns {Cause | null}
 */
function ledgerLink(cause, link) {
  const chain = ledgerChain(cause?.link);
  // The chain ends here, for good, if it is too long or its action does not wait for it.
  if (!cause || chain.length >= LEDGER_MOST.links || (cause.owner.action !== undefined && !rulesAdmit(cause))) return null;
  const failures = chain.filter((earlier) => earlier.failed).length;
  const retrying = failures > 0 && failures <= LEDGER_MOST.retries && chain.find((earlier) => earlier.request)?.failed;
  const same = chain.filter((earlier) => earlier.exact === link.exact || (link.callback && earlier.callback === link.callback && earlier.delay === link.delay));
  const path = link.request && withoutQuery(link.request);
  link.before = cause.link;
  link.again = chain.some((earlier) => (path ? earlier.request && withoutQuery(earlier.request) === path : earlier.callback === link.callback));
  // A list is often fetched twice: before a change, and after it.
  link.repeat = !retrying && same.length > (link.request ? 1 : 0);
  link.polls = link.repeat && chain.slice(0, chain.indexOf(same[0])).some((earlier) => earlier.request);
  return { ...cause, link, tasks: 0, frames: 0 };
}

/** @param {LedgerQuestion} q */
function ledgerPending(q) {
  // Only a wait for the whole answer can find out that a loop never ends.
  const inReach = (/** @type {Entry} */ { delay, cause }) => delay <= q.horizon && (q.horizon > LEDGER_BRIEF || !ledgerChain(cause?.link).some((link) => link.repeat));
  const pending = [...ledger.entries].filter((entry) => inReach(entry) && (entry.adopted || (entry.counts && entry.cause && rulesAdmit(entry.cause))));
  return withoutDecoration(withoutNotices(pending, !!q.brief));
}

function ledgerProgress() {
  if (!ledger.awaited || ledger.atWork || ledgerPending(ledger.awaited).length > 0) return;
  ledger.awaited = undefined;
  ledgerTell({ idle: true });
}

/**
 * Describes a request or a timer as the Go type answer.Open does.
 * @param {Entry} entry
 */
function ledgerDescribe({ kind, cause }) {
  const link = cause?.link;
  if (!link || (kind !== 'request' && kind !== 'timer')) return [];
  const chain = ledgerChain(link);
  const loop = chain.some((each) => each.repeat) || chain.filter((each) => each.again && each.request).length > 1;
  const inLoop = loop ? chain.filter((each) => each.again || each.repeat || chain.some((later) => later.repeat && later.exact === each.exact)) : [];
  // With a pause of seconds, the second round may not have sent its request yet.
  const requests = chain.slice(0, chain.lastIndexOf(inLoop[inLoop.length - 1]) + 1).flatMap((each) => (each.request ? withoutQuery(each.request) : []));
  return {
    request: link.request && withoutQuery(link.request),
    timer: Math.round(link.delay ?? 0),
    load: cause.origin === 'load',
    streams: link.streams,
    again: link.again,
    loop: loop ? { requests: [...new Set(requests)], timers: [...new Set(inLoop.flatMap((each) => (each.delay ? Math.round(each.delay) : [])))] } : undefined,
  };
}

/** @param {LedgerQuestion} q */
function ledgerAnswer(q) {
  rulesLearn(q.rules);
  if (!q.haste) haste.until = 0;
  const pending = ledgerPending(q);
  for (const entry of q.giveUp ? pending : []) {
    entry.counts = entry.adopted = false;
    if (entry.cause?.link) entry.cause.link.dropped = true;
  }
  const busy = !q.giveUp && (pending.length > 0 || ledger.atWork);
  if (busy) ledger.awaited = q;
  ledgerTell({ answer: { busy, open: pending.slice(0, 50).flatMap(ledgerDescribe) } });
}

/** Makes steps wait for the brief work that this turn has scheduled, since this turn made the change that a step waited for. */
function ledgerAdopt() {
  for (const entry of ledger.entries) {
    if (entry.turn === ledger.turn && entry.kind !== 'request' && entry.delay <= LEDGER_BRIEF) entry.adopted = true;
  }
}
