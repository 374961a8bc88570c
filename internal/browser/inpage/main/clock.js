// The page's clock, for SetClock and AdvanceClock. Until one of them is called,
// this only keeps a list of the page's timers, so that a jump can fire those
// that were set before it.

/**
 * @typedef {object} PageTimer
 * @property {() => void} run
 * @property {number} due By the page's performance.now().
 * @property {boolean} repeats
 * @property {ReturnType<typeof setTimeout>} [moved] The browser's timer that stands in for it since a jump.
 */

/** @type {Map<number, PageTimer>} */
const clockTimers = new Map();
const nativeClear = clearTimeout.bind(window);
/** How far ahead Date is, and how far performance.now(), in ms. */
const clockAhead = { date: 0, elapsed: 0, wrapped: false };

/**
 * Sets a timer for the page, keeps it in clockTimers, and returns its id.
 * @param {(run: () => void) => number} set Sets the browser's timer.
 * @param {() => void} callback
 * @param {number} delay
 * @param {boolean} repeats
 */
function clockSet(set, callback, delay, repeats) {
  /** @type {PageTimer} */
  const timer = {
    due: clock() + clockAhead.elapsed + delay,
    repeats,
    run() {
      timer.due = clock() + clockAhead.elapsed + delay;
      if (!repeats) clockTimers.delete(id);
      else if (timer.moved) timer.moved = nativeTimeout(timer.run, delay);
      callback();
    },
  };
  const id = set(timer.run);
  clockTimers.set(id, timer);
  return id;
}

/** @param {number} id */
function clockClear(id) {
  const moved = clockTimers.get(id)?.moved;
  if (moved) nativeClear(moved);
  clockTimers.delete(id);
}

/** Has a timer fire as the next task, unless it has fired or been cleared. @param {number} id */
function clockFireNow(id) {
  const timer = clockTimers.get(id);
  if (!timer) return;
  nativeClear(timer.moved ?? id);
  timer.moved = nativeTimeout(timer.run);
}

function clockWrap() {
  const NativeDate = Date;
  const { now: realNow } = Date;
  const now = () => realNow() + clockAhead.date;
  hook(NativeDate, 'now', now);
  window.Date = NativeDate.prototype.constructor = new Proxy(NativeDate, {
    apply: () => new NativeDate(now()).toString(),
    construct: (native, args, target) => Reflect.construct(native, args.length > 0 ? args : [now()], target),
  });
  hook(Performance.prototype, 'now', (native, self) => callNative(native, self, []) + clockAhead.elapsed);
  // An animation compares the time of its frame with performance.now().
  hook(window, 'requestAnimationFrame', (native, self, [callback]) =>
    callNative(native, self, [typeof callback === 'function' ? (/** @type {number} */ at) => callback(at + clockAhead.elapsed) : callback]),
  );

  const formats = Intl.DateTimeFormat.prototype;
  /** @param {Function} native @param {unknown} self @param {unknown[]} args */
  const ofNow = (native, self, [date = now()]) => callNative(native, self, [date]);
  hook(formats, 'formatToParts', ofNow);
  const format = /** @type {Function} */ (Object.getOwnPropertyDescriptor(formats, 'format')?.get);
  Object.defineProperty(formats, 'format', {
    get() {
      return new Proxy(callNative(format, this, []), { apply: ofNow });
    },
  });

  const { Temporal } = /** @type {any} */ (globalThis);
  const instant = () => Temporal.Instant.fromEpochMilliseconds(now());
  /** @param {any[]} args */
  const zoned = ([zone = Temporal.Now.timeZoneId()]) => instant().toZonedDateTimeISO(zone);
  hook(Temporal?.Now, 'instant', instant);
  hook(Temporal?.Now, 'zonedDateTimeISO', (_native, _self, args) => zoned(args));
  for (const part of ['DateTime', 'Date', 'Time']) hook(Temporal?.Now, `plain${part}ISO`, (_native, _self, args) => zoned(args)[`toPlain${part}`]());
}

/**
 * Sets how far ahead the date is, and lets some time pass at once. As on a
 * laptop that wakes, each timer that fell due fires once, the earliest first.
 * @param {{ ahead: number, jump?: number }} change
 */
function clockMove({ ahead, jump = 0 }) {
  if (!clockAhead.wrapped) clockWrap();
  Object.assign(clockAhead, { date: ahead, elapsed: clockAhead.elapsed + jump, wrapped: true });
  if (!jump) return;
  const now = clock() + clockAhead.elapsed;
  // What the timers set off is waited for, like the answer to a click.
  ledgerBegin('input');
  for (const [id, timer] of [...clockTimers].sort((a, b) => a[1].due - b[1].due)) {
    nativeClear(timer.moved ?? id);
    timer.moved = nativeTimeout(timer.run, Math.max(0, timer.due - now));
    if (timer.due <= now) hookTimerIsDue(id);
  }
}
