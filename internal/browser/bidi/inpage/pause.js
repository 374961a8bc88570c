// Holds back the page's timers, since WebDriver BiDi cannot pause a page. It
// runs in the page's own world, before the ledger wraps the same functions.
(() => {
  const { apply } = Reflect;
  /** @type {Map<number, () => void> | undefined} The timers that have come due in the pause. */
  let held;
  const later = setTimeout.bind(window);

  /** @param {boolean} on */
  const pause = (on) => {
    const due = held;
    held = on ? (held ?? new Map()) : undefined;
    if (!on) for (const run of due?.values() ?? []) later(run);
  };
  for (const name of ['setTimeout', 'setInterval']) {
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), {
      get: (native, key) => (key === Symbol.for('prettyplay.pause') ? pause : Reflect.get(native, key)),
      apply(native, self, [callback, delay, ...args]) {
        const run = () => apply(callback, window, args);
        /** @type {number} */
        const id = apply(native, self, [typeof callback === 'function' ? () => (held ? held.set(id, run) : run()) : callback, delay]);
        return id;
      },
    }));
  }
})();
