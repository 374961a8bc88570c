// Answers the questions about scrolling that only the page's main JavaScript world can answer. See ../panes.js.

/**
 * Reports whether a script scrolls a box on wheel events. It sends a wheel event with a delta of zero, as a trackpad often does, and
 * watches whether a listener reads the delta or tries to scroll the box.
 * @param {Element} box
 */
function scrollsByWheel(box) {
  let moved = false;
  const size = box.getBoundingClientRect();
  const isFrame = (/** @type {unknown} */ el) => el instanceof Element && el !== document.body && el.clientWidth < size.width + 24 && el.clientHeight < size.height + 24;
  // A map also listens to the wheel, but it has no strip of content that is longer than itself.
  const hasStrip = [...box.children].some((child) => child.clientHeight > size.height + 1 || child.clientWidth > size.width + 1);
  const turn = new WheelEvent('wheel', { bubbles: true, cancelable: true, composed: true, clientX: size.left + 1, clientY: size.top + 1 });
  Object.defineProperty(turn, 'deltaY', { get: () => ((moved ||= hasStrip && isFrame(turn.currentTarget)), 0) });
  const ways = ['scrollTop', 'scrollLeft', 'scroll', 'scrollTo', 'scrollBy'].filter((name) => !Object.hasOwn(box, name));
  for (const name of ways) {
    const note = () => void (moved = true);
    const get = () => Reflect.get(Element.prototype, name, box);
    Object.defineProperty(box, name, typeof get() === 'function' ? { configurable: true, value: note } : { configurable: true, get, set: note });
  }
  box.dispatchEvent(turn);
  for (const name of ways) Reflect.deleteProperty(box, name);
  return moved;
}

/** Answers paneTryWheel, by cancelling its event for yes. @param {Event} event */
function scrollsOnAsked(event) {
  const [box] = event.composedPath();
  if (box instanceof Element && scrollsByWheel(box)) event.preventDefault();
}

/**
 * Answers with the one-shot timers that are due soon. A list often waits for a pause in the scrolling before it loads.
 * @param {number} within In ms.
 */
function scrollsTimers(within) {
  const horizon = clock() + clockAhead.elapsed + within;
  ledgerTell({ answer: { timers: [...clockTimers].filter(([, timer]) => !timer.repeats && timer.due <= horizon).map(([id]) => id) } });
}
