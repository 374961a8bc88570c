// Feeds ledger.js: wraps the ways in which a page schedules work, and listens
// for input. The functions keep their behaviour, names and native source text.

const { apply: callNative } = Reflect;
const { then: nativeThen } = Promise.prototype;
const NativePromise = Promise;
const nativeTimeout = setTimeout.bind(window);
const nativeFrame = requestAnimationFrame.bind(window);
const eventNow = /** @type {() => Event | undefined} */ (Object.getOwnPropertyDescriptor(window, 'event')?.get?.bind(window));
const HOOKED = Symbol.for('prettyplay');

/** @type {Record<string, Cause['origin']>} */
const HOOK_INPUT = {
  pointerover: 'pointing', pointermove: 'pointing',
  pointerdown: 'input', pointerup: 'input', click: 'input', dragover: 'input', drop: 'input', wheel: 'input',
  keydown: 'typing', keyup: 'typing', beforeinput: 'typing', input: 'typing', change: 'typing',
  DOMContentLoaded: 'load', load: 'load',
};

/** @type {PerformanceObserver | undefined} */
let hookResources;

/**
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, args: any[]) => any} apply
 */
function hook(owner, name, apply) {
  if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { has: (native, key) => key === HOOKED || key in native, apply });
}

/** @param {PerformanceEntry[]} resources */
function hookNoteScripts(resources) {
  if (resources.some((r) => /script|link|other/.test(/** @type {PerformanceResourceTiming} */ (r).initiatorType))) ledger.latestAt = clock();
}

/**
 * Returns the cause of the code that is running. Some code is called in a way that we do not wrap, such as an observer or a late
 * module. It gets the latest cause, if that cause ran within the last LEDGER_BRIEF ms or the page is loading.
 * @param {boolean} [always] Use the latest cause however long ago it ran.
 * @returns {Cause | null}
 */
function hookCause(always) {
  const source = eventNow()?.target;
  if (source instanceof MessagePort && !channelNames.has(source)) {
    for (const entry of ledger.messages) return entry.cause;
  }
  if (ledger.current !== undefined) return ledger.current;
  hookNoteScripts(hookResources?.takeRecords() ?? []);
  if (always || document.readyState !== 'complete' || clock() - ledger.latestAt < LEDGER_BRIEF) return ledger.latest ?? ledger.root;
  return null;
}

/** Returns where the page's code is, innermost first, without the addresses that differ from run to run. */
function hookStack() {
  return String(new Error().stack).match(/(?<=:\/\/\S*):\d+:\d+/g) ?? [];
}

/**
 * @param {Function} callback
 * @param {number} delay
 * @param {boolean} repeats
 */
function hookOpenTimer(callback, delay, repeats) {
  const from = hookCause();
  if (delay <= LEDGER_TASK) return ledgerOpen('task', ledgerHop(from, 'tasks'), 0);
  if (!from || delay >= LEDGER_TOO_LONG || (repeats && rulesGuardsFocus(callback))) return ledgerOpen('timer', null, delay);
  // An interval is a poll or a clock, except that some libraries debounce typing with one.
  const usual = from.origin === 'pointing' ? LEDGER_BRIEF / 2 : repeats && from.origin !== 'typing' ? LEDGER_BRIEF : LEDGER_USUAL;
  const entry = ledgerOpen('timer', ledgerLink(from, { exact: hookStack().join(''), callback, delay, far: delay > usual }), delay);
  // A list may set a timer on each scroll to hide its scroll bar, and one action may scroll it many times.
  if (entry.cause?.link && changesIdle(entry.cause.link, 0) >= 2) entry.cause.link.dropped = true;
  rulesNoteTicker(entry.cause);
  entry.decorative = from.origin !== 'typing' && !ledger.cleared;
  return entry;
}

/**
 * Begins the turn of a timer's callback. For an interval it returns the entry of the next tick.
 * @param {Entry} entry
 * @param {boolean} repeats
 */
function hookRunTimer(entry, repeats) {
  ledgerRun(entry);
  const { cause, kind, delay } = entry;
  if (kind === 'timer') changesIdle(cause?.link, 1);
  // A debounce of typing is part of the answer even when it finds nothing to say.
  if (kind === 'timer' && cause?.origin === 'typing' && !cause.link?.before && cause.link?.far) changesCredit(cause);
  if (!repeats || kind !== 'timer' || !cause?.link || (cause.owner.action !== undefined && !rulesAdmit(cause))) return undefined;
  // All ticks from the second on share one link, whose `before` is the link of the first tick.
  const link = cause.link.repeat ? cause.link : { ...cause.link, before: cause.link, repeat: true, credited: false };
  return ledgerOpen('timer', { ...cause, link }, delay);
}

/**
 * Wraps a function that schedules a callback, and those that cancel it.
 * @param {Map<unknown, Entry>} scheduled
 * @param {string} name
 * @param {string} cancel
 * @param {(callback: Function, delay: number) => Entry} open
 */
function hookScheduler(scheduled, name, cancel, open) {
  hook(window, name, (native, self, [callback, ...rest]) => {
    if (typeof callback !== 'function') {
      restNever('a timer that runs a text');
      return callNative(native, self, [callback, ...rest]);
    }
    /** @this {unknown} @param {unknown[]} args */
    function run(...args) {
      const entry = scheduled.get(id);
      scheduled.delete(id);
      const next = entry ? hookRunTimer(entry, name === 'setInterval') : ledgerEnter(null);
      if (next) scheduled.set(id, next);
      return callNative(callback, this, args);
    }
    const delay = typeof rest[0] !== 'object' && +rest[0] > 0 ? +rest[0] : 0;
    /** @param {Function} call */
    const set = (call) => callNative(native, self, [call, ...rest]);
    /** @type {number} */
    const id = scheduled === hookTimers ? clockSet(set, () => callNative(run, window, rest.slice(1)), delay, name === 'setInterval') : set(run);
    scheduled.set(id, open(callback, delay));
    return id;
  });
  hook(window, cancel, (native, self, args) => {
    ledger.cleared ||= cancel === 'clearTimeout';
    ledgerCancel(scheduled.get(Number(args[0])));
    scheduled.delete(Number(args[0]));
    if (scheduled === hookTimers) clockClear(Number(args[0]));
    return callNative(native, self, args);
  });
}

/** @type {Map<unknown, Entry>} */
const hookTimers = new Map();

/** Turns a timer that a jump of the clock has made due into a task of the current cause. @param {number} id */
function hookTimerIsDue(id) {
  ledgerCancel(hookTimers.get(id));
  hookTimers.set(id, ledgerOpen('task', ledger.current ?? null, 0));
}

/** @param {Cause | null} cause */
function hookOpenFrame(cause) {
  const entry = ledgerOpen('frame', ledgerHop(cause, 'frames'), LEDGER_TASK + 1);
  if (entry.counts) {
    // A frame that is hidden or off screen may never be drawn.
    nativeTimeout(() => {
      entry.counts = false;
      ledgerProgress();
    }, window === top && !document.hidden ? LEDGER_USUAL : LEDGER_BRIEF);
  }
  return entry;
}

/**
 * @param {unknown} method
 * @param {string} address
 * @param {unknown} body
 */
function hookOpenRequest(method, address, body) {
  const from = hookCause(true);
  const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : new URL('about:blank');
  const verb = String(method).toUpperCase();
  const sent = url.search + (typeof body === 'string' ? body.slice(0, 200) : '');
  const request = `${verb} ${url.origin}${url.pathname}${url.search}`;
  const operation = typeof body === 'string' ? /"operationName":\s*"(\w{1,40})"/.exec(body)?.[1] : undefined;
  const entry = ledgerOpen('request', ledgerLink(from, { exact: request + sent, request, operation }), LEDGER_TASK + 1);
  hookRequests.set(entry, request);
  if (from?.origin !== 'load' && url.hostname === location.hostname) changesCredit(entry.cause);
  return entry;
}

/** @type {WeakMap<object, string>} The method and URL behind an entry, or behind the reader of a body. */
const hookRequests = new WeakMap();

/**
 * Begins the turn of the code that handles a response. For a long poll or a stream, that counts as an incoming message.
 * @param {Entry} entry
 * @param {string | undefined} request
 */
function hookRunRequest(entry, request) {
  const admitted = entry.cause && rulesAdmit(entry.cause);
  ledgerRun(entry);
  if (!admitted && request && rulesMatch(rulesNow.knownEndless, request)) channelHear('a long poll', 'more');
  ledger.serving = request;
}

/**
 * @param {Entry} entry
 * @param {number} [status] 0 if there was no answer, and none if the page gave the request up.
 */
function hookEndRequest(entry, status) {
  const link = entry.cause?.link;
  if (link && entry.counts && status !== undefined) {
    link.streams = true;
    link.failed = status === 0 || status >= 400;
    ledgerReport(entry.cause, { request: link.request, operation: link.operation, status });
  }
  hookRunRequest(entry, hookRequests.get(entry));
}

function hookFetch() {
  hook(window, 'fetch', (native, self, args) => {
    const promise = callNative(native, self, args);
    const given = args[0] instanceof Request ? args[0] : undefined;
    const address = given?.url ?? String(args[0]);
    const entry = hookOpenRequest(args[1]?.method ?? given?.method ?? 'GET', address, args[1]?.body);
    const answer = nativeThen.call(
      promise,
      (/** @type {Response} */ response) => {
        hookEndRequest(entry, response.status || 200); // an opaque answer hides its status
        hookBodies.set(response, ledger.current ?? null);
        return response;
      },
      (/** @type {Error | undefined} */ error) => {
        hookEndRequest(entry, error?.name === 'AbortError' ? undefined : 0);
        throw error;
      },
    );
    const foreign = !entry.cause?.link?.request?.includes(` ${window.origin}/`);
    if (entry.counts && (foreign || (args[1]?.keepalive ?? given?.keepalive))) {
      // Treat it as analytics, and do not wait, unless the page uses the promise. Both `await` and `then` read its constructor.
      entry.counts = false;
      Object.defineProperty(answer, 'constructor', { configurable: true, get: () => ((entry.counts = true), NativePromise) });
    }
    return answer;
  });
}

/** @type {WeakMap<object, Cause | null>} The cause of each response, for whoever reads it later. */
const hookBodies = new WeakMap();

function hookXHR() {
  /** @type {WeakMap<XMLHttpRequest, { opened: any[], entry?: Entry }>} */
  const states = new WeakMap();
  /** @this {XMLHttpRequest} */
  function changed() {
    const state = states.get(this);
    if (this.readyState !== XMLHttpRequest.DONE || !state?.entry) return;
    const { entry } = state;
    state.entry = undefined;
    // Status 0 may be the page's own abort, in the middle of another turn.
    if (this.status === 0 && eventNow()?.target === this && ledger.current) return ledgerCancel(entry);
    hookEndRequest(entry, this.status);
  }
  hook(XMLHttpRequest.prototype, 'open', (native, self, args) => {
    const result = callNative(native, self, args);
    ledgerCancel(states.get(self)?.entry);
    states.set(self, { opened: args });
    self.addEventListener('readystatechange', changed, true);
    return result;
  });
  hook(XMLHttpRequest.prototype, 'send', (native, self, args) => {
    const result = callNative(native, self, args);
    const state = states.get(self);
    if (state && self.readyState !== XMLHttpRequest.DONE) state.entry = hookOpenRequest(state.opened[0], String(state.opened[1]), args[0]);
    return result;
  });
}

/**
 * Wraps methods that return a promise of work done outside the page's thread.
 * @param {any} owner
 * @param {string} names
 */
function hookPromises(owner, names) {
  for (const name of names.split(' ')) {
    hook(owner, name, (native, self, args) => {
      const promise = callNative(native, self, args);
      const cause = hookBodies.has(self) ? (hookBodies.get(self) ?? null) : hookCause();
      const chunk = name === 'read' || name === 'next';
      if (chunk && ledger.serving && !hookRequests.has(self)) hookRequests.set(self, ledger.serving);
      // In an endless stream each chunk is a message of its own, so the next read must not inherit the last chunk's cause.
      const endless = chunk && hookRequests.has(self) && cause?.link?.channel;
      const entry = ledgerOpen(cause?.link?.request ? 'request' : 'job', endless ? null : cause, LEDGER_TASK + 1);
      return nativeThen.call(
        promise,
        (/** @type {unknown} */ value) => {
          hookRunRequest(entry, hookRequests.get(self));
          return value;
        },
        (/** @type {unknown} */ error) => {
          ledgerRun(entry);
          throw error;
        },
      );
    });
  }
}

/**
 * Wraps methods that start work whose end is an event.
 * @param {any} owner
 * @param {string} names
 * @param {string} ends The events.
 */
function hookEvents(owner, names, ends) {
  for (const name of names.split(' ')) {
    hook(owner, name, (native, self, args) => {
      const result = callNative(native, self, args);
      const entry = ledgerOpen('job', ledgerHop(hookCause(), 'tasks'), LEDGER_TASK + 1);
      for (const type of ends.split(' ')) (result ?? self).addEventListener(type, () => ledgerRun(entry), { once: true });
      return result;
    });
  }
}

/** Makes steps wait for the next frame, in which scroll handlers and observers learn that the page has moved. */
function hookAwaitScroll() {
  const entry = hookOpenFrame(ledger.current ?? null);
  nativeFrame(() => ledgerLater(() => ledgerRun(entry)));
}

/** @param {Event} event */
function hookInput(event) {
  if (!event.isTrusted || (event.type === 'load' && event.target !== document)) return;
  ledgerBegin(HOOK_INPUT[event.type]);
  if (event.type === 'wheel') hookAwaitScroll();
}

/** @type {Record<string, (detail: any) => void>} What watch.js may ask for. */
const HOOK_REQUESTS = {
  pending: ledgerAnswer,
  rest(within) {
    try {
      ledgerTell({ answer: restAnswer(within) });
    } catch {
      // The page has replaced something that we use. With no answer, it counts as not at rest.
    }
  },
  framing: () => ledgerTell({ answer: { busy: [...ledger.entries].some((entry) => entry.kind === 'frame') } }),
  /** Our own script is about to make an input. Go is told before any answer to it. @param {Cause['origin']} origin */
  input(origin) {
    ledgerTell({ input: true });
    ledgerBegin(origin);
  },
  scroll() {
    HOOK_REQUESTS.input('input');
    hookAwaitScroll();
  },
  changed: ledgerAdopt,
  haste: hasteAsk,
  timers: scrollsTimers,
  clock: clockMove,
  /** A script that has arrived runs a moment later, with no event to say so. */
  script() {
    ledgerEnter(ledger.latest ?? ledger.root);
    hookAwaitScroll();
  },
};

/** @param {Event} event */
function hookAsked(event) {
  const { name, detail } = fromJSON(/** @type {CustomEvent} */ (event).detail);
  HOOK_REQUESTS[name](detail);
}

/** Makes steps wait for the page's resize handlers, however long ago the last input was. @param {Event} event */
function hookResize(event) {
  if (event.isTrusted && event.target === window) ledgerEnter(ledger.latest ?? ledger.root);
}

/** Safe to repeat, which is needed because document.open() drops all listeners. */
function hookListen() {
  for (const type of Object.keys(HOOK_INPUT)) addEventListener(type, hookInput, { capture: true, passive: true });
  for (const type of ['error', 'unhandledrejection', 'submit', 'invalid']) addEventListener(type, faultsOnEvent, true);
  addEventListener('message', channelOnWindowMessage, true);
  if (window === window.top) addEventListener('resize', hookResize, true);
  addEventListener('prettyplay:ask', hookAsked);
  addEventListener('prettyplay:wheel', scrollsOnAsked, true);
}

function hookAll() {
  hookListen();
  for (const name of ['open', 'write']) hook(Document.prototype, name, (native, self, args) => [callNative(native, self, args), hookListen()][0]);
  hookResources = new PerformanceObserver((list) => hookNoteScripts(list.getEntries()));
  hookResources.observe({ type: 'resource' });

  hookScheduler(hookTimers, 'setTimeout', 'clearTimeout', (callback, delay) => hookOpenTimer(callback, delay, false));
  hookScheduler(hookTimers, 'setInterval', 'clearInterval', (callback, delay) => hookOpenTimer(callback, delay, true));
  hookScheduler(new Map(), 'requestAnimationFrame', 'cancelAnimationFrame', () => hookOpenFrame(hookCause()));
  hookScheduler(new Map(), 'requestIdleCallback', 'cancelIdleCallback', () => hookOpenFrame(hookCause()));
  // How React and others schedule a render.
  hook(MessagePort.prototype, 'postMessage', (native, self, args) => {
    const result = callNative(native, self, args);
    if (channelNames.has(self)) return channelSend(channelNames.get(self) ?? '', args[0]);
    const entry = ledgerOpen('message', ledgerHop(hookCause(), 'tasks'), 0);
    ledger.messages.add(entry);
    ledgerLater(() => {
      ledger.messages.delete(entry);
      ledgerRun(entry);
    });
    return result;
  });

  hookFetch();
  hookXHR();
  hookChannels();
  hookFaults();
  hookRest();
  /** @type {any} */ (window).navigation?.addEventListener('navigate', () => changesCredit(hookCause()));
  // A window goes some time after it is told to close, unless it asks first.
  hook(window, 'close', (native, self, args) => {
    callNative(native, self, args);
    if (window.closed) nativeTimeout(ledgerCancel, LEDGER_USUAL, ledgerOpen('job', hookCause(), LEDGER_TASK + 1));
  });
  // Firefox goes on with the page's tasks while a dialog is opening, so the turn would end before Go has heard of it.
  for (const name of ['alert', 'confirm', 'prompt']) {
    hook(window, name, (native, self, args) => {
      const entry = ledgerOpen('job', hookCause(), 0);
      try {
        return callNative(native, self, args);
      } finally {
        ledgerRun(entry);
      }
    });
  }
  hook(window, 'fetchLater', (native, self, args) => (ledgerTell({ deferred: true }), callNative(native, self, args)));
  hookPromises(Response.prototype, 'json text blob arrayBuffer formData bytes');
  hookPromises(ReadableStreamDefaultReader.prototype, 'read');
  if (Symbol.asyncIterator in ReadableStream.prototype) hookPromises(Object.getPrototypeOf(/** @type {any} */ (new ReadableStream()).values()), 'next');
  hookPromises(Blob.prototype, 'text arrayBuffer');
  hookPromises(globalThis.SubtleCrypto?.prototype, 'digest encrypt decrypt sign verify importKey deriveKey deriveBits generateKey');
  hookEvents(FileReader.prototype, 'readAsText readAsDataURL readAsArrayBuffer', 'loadend');
  hookEvents(IDBFactory.prototype, 'open', 'success error blocked');
  hookEvents(IDBDatabase.prototype, 'transaction', 'complete abort');
}

if (!(HOOKED in setTimeout)) hookAll();
