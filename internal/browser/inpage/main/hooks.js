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
 * Returns the cause of the code that is running. Code that came in by a way that
 * we do not see, such as an observer or a late module, carries on the latest cause
 * if that has just been at work.
 * @param {boolean} [always] Carry it on however long ago that was.
 * @returns {Cause | null}
 */
function hookCause(always) {
  const source = eventNow()?.target;
  if (source instanceof WebSocket || source instanceof EventSource) return null;
  if (source instanceof MessagePort) {
    for (const entry of ledger.messages) return entry.cause;
  }
  if (ledger.current !== undefined) return ledger.current;
  hookNoteScripts(hookResources?.takeRecords() ?? []);
  if (always || document.readyState !== 'complete' || clock() - ledger.latestAt < LEDGER_BRIEF) return ledger.latest;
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
  // An interval is a poll or a clock, except that some libraries debounce typing with one.
  const longest = from?.origin === 'pointing' ? LEDGER_BRIEF / 2 : repeats && from?.origin !== 'typing' ? LEDGER_BRIEF : LEDGER_DEBOUNCE;
  if (!from || delay > longest) return ledgerOpen('timer', null, delay);
  const exact = hookStack().join('');
  const entry = ledgerOpen('timer', ledgerLink(from, { key: ledgerHash(`${from.origin} ${exact} ${delay}`), exact, callback, delay }), delay);
  entry.decorative = from.origin !== 'typing' && !ledger.cleared;
  return entry;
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
    if (typeof callback !== 'function') return callNative(native, self, [callback, ...rest]);
    /** @this {unknown} @param {unknown[]} args */
    function run(...args) {
      const entry = scheduled.get(id);
      scheduled.delete(id);
      if (entry) ledgerRun(entry);
      else ledgerEnter(null); // a later tick of an interval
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

/** Makes a timer that a jump of the clock has made due a task of the cause in force. @param {number} id */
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
    }, window === top && !document.hidden ? LEDGER_DEBOUNCE : LEDGER_BRIEF);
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
  // Ids, cursors and tokens differ from one round of a poll to the next.
  const shape = url.pathname.replace(/[\w-]*\d[\w-]*/g, '*') + sent.replace(/[\w.-]*[\dA-Z][\w.-]*/g, '*');
  const key = ledgerHash(`${verb} ${url.hostname}${shape} ${hookStack()[0]}`);
  const request = `${verb} ${url.origin}${url.pathname}${url.search}`;
  const write = verb !== 'GET' && !!from && from.origin !== 'load' && !from.link;
  if (!from && ledger.answered.delete(key)) ledgerTell({ learn: key });
  return ledgerOpen('request', ledgerLink(from, { key, exact: request + sent, request, write }), LEDGER_TASK + 1);
}

/**
 * @param {Entry} entry
 * @param {string} failure Empty if there was none.
 */
function hookEndRequest(entry, failure) {
  const link = entry.cause?.link;
  if (link && failure && entry.counts && !ledgerIgnores(link)) {
    link.failed = true;
    ledgerTell({ failed: `${ledgerName(entry)} ${failure}` });
  }
  ledgerRun(entry);
}

/**
 * A request that has ended was no long poll after all, unless the page now sends it again.
 * @param {Entry} entry
 */
function hookDoubtEndless(entry) {
  const link = entry.cause?.link;
  if (!link || !(link.dropped || ledger.known.includes(link.key))) return;
  ledger.answered.add(link.key);
  ledgerTell({ forget: link.key });
}

/** @param {number} status */
const hookFailure = (status) => (status >= 400 ? `answered ${status}` : '');

function hookFetch() {
  hook(window, 'fetch', (native, self, args) => {
    const promise = callNative(native, self, args);
    const given = args[0] instanceof Request ? args[0] : undefined;
    const address = given?.url ?? String(args[0]);
    const entry = hookOpenRequest(args[1]?.method ?? given?.method ?? 'GET', address, args[1]?.body);
    const answer = nativeThen.call(
      promise,
      (/** @type {Response} */ response) => {
        // A stream has its headers at once, so only a body of known length shows an end.
        if (response.headers.has('content-length')) hookDoubtEndless(entry);
        hookEndRequest(entry, hookFailure(response.status));
        hookBodies.set(response, entry.cause);
        return response;
      },
      (/** @type {Error | undefined} */ error) => {
        hookEndRequest(entry, error?.name === 'AbortError' ? '' : 'got no answer');
        throw error;
      },
    );
    const foreign = !entry.cause?.link?.request?.includes(` ${window.origin}/`);
    if (entry.counts && (foreign || (args[1]?.keepalive ?? given?.keepalive))) {
      // It is analytics if nobody takes the answer. Both await and then read this property.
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
    if (this.status) hookDoubtEndless(entry);
    hookEndRequest(entry, this.status ? hookFailure(this.status) : 'got no answer');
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
      const entry = ledgerOpen(cause?.link?.request ? 'request' : 'job', cause, LEDGER_TASK + 1);
      return nativeThen.call(
        promise,
        (/** @type {unknown} */ value) => {
          if (hookBodies.has(self)) hookDoubtEndless(entry);
          ledgerRun(entry);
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

/** Input that moves the page is heard of by its scroll handlers and observers in the next frames. */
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
  framing: () => ledgerTell({ answer: { busy: [...ledger.entries].some((entry) => entry.kind === 'frame') } }),
  input: ledgerBegin,
  scroll() {
    ledgerBegin('input');
    hookAwaitScroll();
  },
  changed: ledgerAdopt,
  clock: clockMove,
  /** A script that has arrived runs a moment later, with no event to say so. */
  script() {
    ledgerEnter(ledger.latest);
    hookAwaitScroll();
  },
};

/** @param {Event} event */
function hookAsked(event) {
  const { name, detail } = fromJSON(/** @type {CustomEvent} */ (event).detail);
  HOOK_REQUESTS[name](detail);
}

/** Safe to repeat, which is needed because document.open() drops all listeners. */
function hookListen() {
  for (const type of Object.keys(HOOK_INPUT)) addEventListener(type, hookInput, { capture: true, passive: true });
  addEventListener('prettyplay:ask', hookAsked);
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
