// Remembers where the pointer is, and which input brought each field onto the page.
//
// A step that is being written may follow steps that were replayed, so this is kept all the time.

const ARRIVAL_FIELDS = 'input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button], [readonly]), textarea:not([readonly]), [contenteditable]:not([contenteditable=false])';
/** The keys that may open an editor. */
const ARRIVAL_KEYS = ['Enter', 'F2'];

const arrivals = {
  /** @type {Spot | undefined} */
  pointer: undefined,
  /** The presses so far, and the address at the last of them. */
  presses: 0,
  address: '',
  /** @type {WeakMap<Element, number>} The press after which each field showed, or 0 if it came with its page. */
  after: new WeakMap(),
};

function arrivalsListen() {
  addEventListener('pointermove', (event) => event.isTrusted && (arrivals.pointer = { x: event.clientX, y: event.clientY }), { capture: true, passive: true });
  addEventListener('pointerdown', arrivalsPress, { capture: true, passive: true });
  addEventListener('keydown', (event) => ARRIVAL_KEYS.includes(event.key) && arrivalsPress(), { capture: true, passive: true });
}

function arrivalsPress() {
  arrivalsNote();
  actUnanswered = undefined;
  arrivals.presses++;
  arrivals.address = location.href;
}

/** Credits the last press with each field that is now visible for the first time. */
function arrivalsNote() {
  const press = location.href === arrivals.address ? arrivals.presses : 0;
  for (const el of selectCSS(document, ARRIVAL_FIELDS)) {
    if (!arrivals.after.has(el) && el.checkVisibility()) arrivals.after.set(el, press);
  }
}

/**
 * Reports whether a press brought this field and no other, as a click on Rename does.
 * @param {Element} el
 */
function arrivedAlone(el) {
  arrivalsNote();
  const press = arrivals.after.get(el);
  return !!press && [...selectCSS(document, ARRIVAL_FIELDS)].every((other) => other === el || arrivals.after.get(other) !== press);
}
