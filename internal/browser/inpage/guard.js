// Keeps a press from landing on another element than the one aimed at.
//
// The page can change between the aim and the press, most often because the
// pointer's own arrival raises an overlay. These listeners are the first on the
// window, so they can swallow the whole gesture before the page sees any of it.

const GUARD_PRESS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];

/** @type {{ aim: Aim, target: Element | null, verdict?: string } | undefined} */
let guardArmed;
/** @type {Event | undefined} */
let guardDragEvent;
let guardHeard = false;
let guardDocument = document;

/** Safe to repeat, which is needed because document.open() drops all listeners. */
function guardListen() {
  for (const type of [...GUARD_PRESS, 'mousemove', 'dragstart', 'prettyplay:hello']) addEventListener(type, guardEvent, true);
}

/**
 * A popup's first page inherits the window of its blank one, and our listeners with it. Chromium
 * skips the capture phase in a document that has not seen such a listener added, so this adds one.
 */
function guardWakeListeners() {
  if (guardDocument !== document) addEventListener('pointerdown', () => {}, { capture: true, passive: true });
  guardDocument = document;
}

/** Reports whether callbacks run at all. In a sandbox without scripts they may not. */
function guardHearsEvents() {
  if (!guardHeard) dispatchEvent(new Event('prettyplay:hello'));
  return guardHeard;
}

/**
 * @param {Aim} aim
 * @param {Element | null} target Null in a document that the press should only pass through.
 */
function guardArm(aim, target) {
  guardListen();
  guardDragEvent = undefined;
  guardArmed = aim.guard ? { aim, target } : undefined;
}

/**
 * Returns the gesture's verdict, which is empty if no event of it came.
 * @param {number} gesture
 */
function guardRelease(gesture) {
  if (guardArmed?.aim.gesture !== gesture) return '';
  const { verdict = '' } = guardArmed;
  guardArmed = undefined;
  return verdict;
}

/** @param {Event} event */
function guardEvent(event) {
  guardHeard = true;
  if (!event.isTrusted) return;
  if (event.type === 'dragstart') guardDragEvent = event;
  const armed = guardArmed;
  if (!armed || !(armed.aim.guard === 'press' ? GUARD_PRESS.includes(event.type) : event.type === 'mousemove')) return;
  // The first event decides. What the page does in answer to it is the page's business.
  if (!armed.verdict) {
    armed.verdict = guardLands(/** @type {MouseEvent} */ (event), armed.aim, armed.target) ? 'landed' : 'blocked';
    notify({ token: armed.aim.gesture, verdict: armed.verdict });
  }
  if (armed.verdict === 'blocked') {
    event.stopImmediatePropagation();
    // Cancelling pointerdown would suppress mousedown, and only cancelling that keeps the focus where it is.
    if (event.type !== 'pointerdown') event.preventDefault();
  }
}

/**
 * @param {MouseEvent} event
 * @param {Aim} aim
 * @param {Element | null} target
 */
function guardLands(event, aim, target) {
  if (!target || (aim.enabled && (refusesInput(target) || staysInvisible(target)))) return false;
  if (event.composedPath().includes(target)) return true;
  // An element that has captured the pointer gets its moves wherever they are.
  const hit = event.type === 'mousemove' && hitAt(event);
  return !!hit && hitReaches(hit, target);
}

/** Reports, once, whether the page has begun a native drag. */
function guardDragStarted() {
  const event = guardDragEvent;
  guardDragEvent = undefined;
  return !!event && !event.defaultPrevented;
}
