// Holds back the page's timers and animations, since WebDriver BiDi cannot pause a
// page. It runs in the page's own world, before the ledger wraps the same functions.
(() => {
  const { apply } = Reflect;
  const later = setTimeout.bind(window);
  /** @type {Map<number, () => void>} The timers that have come due in a pause. */
  const due = new Map();
  /** @type {Map<Animation, number> | undefined} During a pause, the rates to go back to. */
  let rates;

  /**
   * @param {Document | ShadowRoot} root
   * @returns {Animation[]}
   */
  const animations = (root) => [...root.getAnimations(), ...[...root.querySelectorAll('*')].flatMap((el) => (el.shadowRoot ? animations(el.shadowRoot) : []))];

  /** @param {boolean} on */
  const pause = (on) => {
    if (on) {
      rates ??= new Map(animations(document).filter((a) => a.playState === 'running').map((a) => [a, a.playbackRate]));
      for (const animation of rates.keys()) animation.playbackRate = 0;
      return;
    }
    for (const [animation, rate] of rates ?? []) animation.playbackRate = rate;
    rates = undefined;
    for (const [id, run] of due) later(() => !rates && due.delete(id) && run());
  };
  for (const name of ['setTimeout', 'setInterval']) {
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), {
      get: (native, key) => (key === Symbol.for('prettyplay.pause') ? pause : Reflect.get(native, key)),
      apply(native, self, [callback, delay, ...args]) {
        const run = () => apply(callback, window, args);
        /** @type {number} */
        const id = apply(native, self, [typeof callback === 'function' ? () => (rates ? due.set(id, run) : run()) : callback, delay]);
        return id;
      },
    }));
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), {
      apply(native, self, args) {
        due.delete(args[0]);
        return apply(native, self, args);
      },
    }));
  }
})();
