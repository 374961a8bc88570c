// The only script that runs in the page's own world. It tells watch.js when the
// page schedules work for the next moments, so that a step does not outrun it.
// The functions keep their behaviour, names and native source text.
(() => {
  const installed = Symbol.for('prettyplay');
  if (installed in setTimeout) return;
  const { apply } = Reflect;
  const Announcement = CustomEvent;
  const announce = dispatchEvent.bind(window);
  const LONGEST = 100;
  const NEXT_FRAME = -1;

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(args: any[]) => number} delayOf
   */
  const observe = (owner, name, delayOf) => {
    if (!owner[name]) return;
    owner[name] = new Proxy(owner[name], {
      has: (native, key) => key === installed || key in native,
      apply(native, self, args) {
        const result = apply(native, self, args);
        const detail = delayOf(args);
        if (detail <= LONGEST) announce(new Announcement('prettyplay:scheduled', { detail }));
        return result;
      },
    });
  };
  /** @param {any[]} args */
  const timerDelay = (args) => (typeof args[1] !== 'object' && +args[1] > 0 ? +args[1] : 0);

  observe(window, 'setTimeout', timerDelay);
  observe(window, 'setInterval', timerDelay);
  observe(window, 'requestAnimationFrame', () => NEXT_FRAME);
  observe(window, 'requestIdleCallback', () => NEXT_FRAME);
  observe(MessagePort.prototype, 'postMessage', () => 0); // how React schedules a render
})();
