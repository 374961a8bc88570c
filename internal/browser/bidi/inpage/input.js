// The input that WebDriver BiDi has no command for: text without keys, and a
// native drag after its start. It runs in the isolated world.
Reflect.set(globalThis, 'prettyplayInput', (() => {
  /** @typedef {{ x: number, y: number }} At */
  const BUBBLING = { bubbles: true, cancelable: true, composed: true };
  /** @type {EventTarget | undefined} What is being dragged, if it is in this document. */
  let source;
  /** @type {{ el: Element, effect: string } | undefined} What it is over, and what a drop there would do. */
  let over;

  function focused() {
    let el = document.activeElement;
    while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
    return el;
  }

  /** @param {At} at */
  function elementAt({ x, y }) {
    let el = document.elementFromPoint(x, y);
    for (let inner; (inner = el?.shadowRoot?.elementFromPoint(x, y)) && inner !== el; ) el = inner;
    return el;
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {DragEventInit} init
   */
  const fire = (target, type, init = {}) => target.dispatchEvent(new DragEvent(type, { ...BUBBLING, dataTransfer: new DataTransfer(), ...init }));

  /** @param {DragEvent} event */
  function started(event) {
    const { dataTransfer } = event;
    if (!event.isTrusted || !dataTransfer) return;
    // The data can be read only during the event, so it is copied after the page's handlers at each node.
    let data = '';
    const copy = () => (data = JSON.stringify({ allowed: dataTransfer.effectAllowed, items: [...dataTransfer.types].map((type) => [type, dataTransfer.getData(type)]) }));
    const path = event.composedPath();
    copy();
    for (const node of path) node.addEventListener('dragstart', copy);
    setTimeout(() => {
      for (const node of path) node.removeEventListener('dragstart', copy);
      if (event.defaultPrevented) return;
      source = path[0];
      Reflect.get(globalThis, 'prettyplayNotify')(`drag ${data}`);
    });
  }
  addEventListener('dragstart', started, true);
  for (const type of ['pointerup', 'mouseup', 'click', 'dragenter', 'dragover', 'dragleave', 'drop', 'dragend']) {
    addEventListener(type, (event) => {
      if (!event.isTrusted || !(source || over)) return;
      event.stopImmediatePropagation();
      if (type === 'click') event.preventDefault();
    }, true);
  }

  /**
   * @param {string} data
   * @param {At} at
   * @param {number} modifiers
   */
  function dragInit(data, at, modifiers) {
    const { allowed, items } = JSON.parse(data);
    const dataTransfer = new DataTransfer();
    for (const [type, value] of items) dataTransfer.setData(type, value);
    dataTransfer.effectAllowed = allowed;
    dataTransfer.dropEffect = /move|all|uninitialized/i.test(allowed) ? 'move' : /copy/.test(allowed) ? 'copy' : /link/.test(allowed) ? 'link' : 'none';
    const [altKey, ctrlKey, metaKey, shiftKey] = [1, 2, 4, 8].map((bit) => !!(modifiers & bit));
    return { dataTransfer, clientX: at.x, clientY: at.y, buttons: 1, altKey, ctrlKey, metaKey, shiftKey };
  }

  const input = {
    focusedFrame: () => /** @type {HTMLIFrameElement | null} */ (focused())?.contentWindow,

    /** @param {string} data */
    insert(data) {
      const el = focused();
      if (el instanceof HTMLInputElement && el.type === 'number') data = data.trim(); // as Chromium does
      // execCommand fires input, but not beforeinput.
      if (el?.dispatchEvent(new InputEvent('beforeinput', { ...BUBBLING, inputType: 'insertText', data }))) document.execCommand('insertText', false, data);
    },

    /**
     * Returns the window at a point and the point within it, or nothing if the point is in this document.
     * @param {At} at
     */
    frameAt(at) {
      const el = /** @type {HTMLIFrameElement | null} */ (elementAt(at));
      if (!el?.contentWindow) return [];
      const box = el.getBoundingClientRect();
      return [el.contentWindow, at.x - box.left - el.clientLeft + 0, at.y - box.top - el.clientTop + 0];
    },

    /** @type {(data: string, at: At, modifiers: number) => void} */
    over(data, at, modifiers) {
      const el = elementAt(at) ?? document.documentElement;
      const init = dragInit(data, at, modifiers);
      if (source) fire(source, 'drag', init);
      if (el !== over?.el) {
        fire(el, 'dragenter', { ...init, relatedTarget: over?.el });
        if (over) fire(over.el, 'dragleave', { ...init, relatedTarget: el });
      }
      over = { el, effect: fire(el, 'dragover', init) ? 'none' : init.dataTransfer.dropEffect };
    },

    leave() {
      if (over) fire(over.el, 'dragleave');
      over = undefined;
    },

    /** @type {(data: string, at: At, modifiers: number) => string} */
    drop(data, at, modifiers) {
      input.over(data, at, modifiers);
      const { el, effect } = /** @type {NonNullable<typeof over>} */ (over);
      fire(el, effect === 'none' ? 'dragleave' : 'drop', dragInit(data, at, modifiers));
      over = undefined;
      return effect;
    },

    /** @type {(effect: DataTransfer['dropEffect'], at: At) => void} */
    end(effect, at) {
      const dataTransfer = new DataTransfer();
      dataTransfer.dropEffect = effect;
      if (source) fire(source, 'dragend', { dataTransfer, clientX: at.x, clientY: at.y });
      source = undefined;
    },
  };
  return input;
})());
