// Notes what the page listens to, which WebDriver BiDi cannot list. It runs in
// the page's own world, and addEventListener keeps its behaviour and its name.
(() => {
  const LIST = Symbol.for('prettyplay.listeners');
  const MOST = 500;
  const { apply } = Reflect;
  /** @type {WeakMap<object, Set<string>>} */
  const heard = new WeakMap();

  /**
   * @param {string[]} types
   * @param {Document | ShadowRoot} root
   * @returns {Element[]}
   */
  const list = (types, root = document) =>
    [...root.querySelectorAll('*')].flatMap((el) => [
      ...(types.some((type) => heard.get(el)?.has(type) || Reflect.get(el, `on${type}`)) ? [el] : []),
      ...(el.shadowRoot ? list(types, el.shadowRoot) : []),
    ]).slice(0, MOST);

  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    get: (native, key) => (key === LIST ? list : Reflect.get(native, key)),
    apply(native, self, args) {
      const result = apply(native, self, args);
      if (self instanceof Element) heard.set(self, (heard.get(self) ?? new Set()).add(args[0]));
      return result;
    },
  });
})();
