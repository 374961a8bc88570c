// The entry points of the in-page code, and what all methods share.

/**
 * @typedef {object} Question One attempt at an operation.
 * @property {string} method
 * @property {any[] | null} parts The locator within this frame; null if its frame is missing.
 * @property {any[]} args
 * @property {Record<string, any>} options
 * @property {boolean} [not]
 * @property {FrameView} [view]
 * @property {{name: string, field: string}} [known] See the Go type op.Known.
 * @property {number} token The same for all attempts of one operation.
 * @property {LedgerQuestion} [ledger] Which pending work to wait for.
 * @property {boolean} [scriptArrived]
 * @property {boolean} [wait]
 * @property {boolean} [last] The page is at rest, so no attempt follows one that fails.
 */

/**
 * @typedef {object} Setback Why an attempt did not succeed.
 * @property {string} cause An op.Cause.
 * @property {string} reason
 * @property {boolean} [final] Waiting would not help.
 * @property {boolean} [unsure] See the Go type op.Error.
 * @property {boolean} [interim] No verdict yet: the page will ask for another attempt.
 * @property {string} [expected]
 * @property {string} [received]
 * @property {Hint[]} [hints]
 * @property {Spot} [clear] Where to move the pointer, if it may be holding the covering element open.
 * @property {object[]} [pending] The work that it waits for.
 */

/** Thrown to end an attempt. It is no Error, which would collect a stack each time. */
class Unmet {
  /** @param {Setback} setback */
  constructor(setback) {
    this.setback = setback;
  }
}

/** @type {Record<string, Function>} The top-level functions, which Go may call. */
const functions = {};

/**
 * @param {Record<string, Function>} core
 */
function install(core) {
  Object.assign(functions, core);
  watchStart();
  guardListen();
  arrivalsListen();
  screenListen();
  longWork.report = () => notify({ working: true });
  return {
    keep,
    kept,
    /** @param {string} message */
    call(message) {
      const { name, args, config } = JSON.parse(message);
      if (config) configure(config);
      guardWakeListeners();
      longWork.reportedAt = performance.now();
      try {
        return JSON.stringify(functions[name](...(args ?? [])));
      } catch (error) {
        // A SyntaxError is how a call that is wrong on any page is refused. Any other is a fault of ours.
        if (!(error instanceof SyntaxError)) throw error;
        return `!${error}`;
      } finally {
        longWork.reportedAt = Infinity;
      }
    },
    /** @param {string} source More files for this scope. */
    load(source) {
      Object.assign(functions, eval(source));
    },
  };
}

/**
 * Reports to Go between calls.
 * @param {object} notice
 */
function notify(notice) {
  /** @type {any} */ (globalThis).prettyplayNotify?.(JSON.stringify(notice));
}

/** Go calls this to learn that the page's thread is free. */
function answerPing() {}

/** @type {Set<Element>} The element that a person has acted on while recording, and its ancestors. */
const markedElements = new Set();

/** @type {WeakMap<Element, number>} */
const keptNumbers = new WeakMap();
/** @type {WeakRef<Element>[]} */
const keptElements = [];

/**
 * Returns a number, from 1, by which Go can name the element later.
 * @param {Element} el
 */
function keep(el) {
  const number = keptNumbers.get(el) ?? keptElements.push(new WeakRef(el));
  keptNumbers.set(el, number);
  return number;
}

/** @param {number} number */
function kept(number) {
  return keptElements[number - 1]?.deref();
}

/** @param {Question} q */
function attempt(q) {
  q.args ??= [];
  q.options ??= {};
  try {
    // A popup goes on answering for a moment after close(), and must take no more input then.
    if (top?.closed) throw new Unmet({ interim: true, cause: 'not found', reason: 'the tab is closing' });
    watchLetAppFinish(q);
    if (Object.hasOwn(MATCHERS, q.method) || Object.hasOwn(WORD_MATCHERS, q.method)) return { value: matchOnce(q) };
    if (q.method.startsWith('inspect')) return { value: inOnePass(() => functions[q.method](q, ...q.args)) };
    const method = READS[q.method] ?? ACTIONS[q.method] ?? AIMS[q.method];
    if (!method) throw new TypeError(`the browser has no matcher ${q.method}`);
    const value = /** @type {any} */ (method(q, ...q.args));
    if (q.method === 'readWidget' && value?.moving && q.ledger?.haste) watchAsk('haste', q.ledger.alone);
    return { value };
  } catch (thrown) {
    if (!(thrown instanceof Unmet)) throw thrown;
    const { setback } = thrown;
    if (q.wait && !setback.final && !setback.interim) watchForChange();
    if (q.ledger?.haste && !setback.final) watchAsk('haste', q.ledger.alone);
    return setback;
  }
}

/** @param {Question} q */
function probeAll(q) {
  return searchWhatShows(() => {
    const found = q.parts ? queryAll(q.parts) : [];
    if (q.known && found.length === 1 && !targetIsKnown(found[0], q.known)) {
      throw new Unmet({ cause: 'renamed', final: true, reason: `${describeElement(found[0])} has another name` });
    }
    return found;
  });
}

/**
 * Returns the one element that the locator finds, if any.
 * @param {Question} q
 * @returns {Element | undefined}
 */
function probeOptional(q) {
  const found = probeAll(q);
  if (found.length < 2) return found[0];
  const shown = 5;
  const hints = inOnePass(() => found.slice(0, shown).map((el, i) => hint`${i + 1}) ${describeElement(el)} is ${chooseLocator(el)}`));
  if (found.length > shown) hints.push(hint`and ${found.length - shown} more`);
  throw new Unmet({ cause: 'ambiguous', final: true, reason: `${found.length} elements match, and one is needed`, hints });
}

/** @param {Question} q */
function probeOne(q) {
  const el = probeOptional(q);
  if (!el) throw new Unmet({ cause: 'not found', reason: 'no element matches' });
  return el;
}

/** @param {Question} q */
function probeVisible(q) {
  const el = probeOne(q);
  if (!isVisible(el)) throw new Unmet({ cause: 'hidden', reason: `${describeElement(el)} is not visible` });
  return el;
}

/**
 * Returns the failure for an element that the method does not apply to, such as a <div> given to toBeChecked.
 * @param {Question} q
 * @param {Element} el
 * @param {string} kind
 */
function probeWrongKind(q, el, kind) {
  const cause = Object.hasOwn(MATCHERS, q.method) ? 'mismatch' : 'not found';
  return new Unmet({ cause, final: true, reason: `${describeElement(el)} is not ${kind}` });
}

/** @param {Element} el */
function probeEnabled(el) {
  if (refusesInput(el)) throw new Unmet({ cause: 'blocked', reason: `${describeElement(probeControl(el))} is disabled` });
  if (staysInvisible(el)) throw new Unmet({ cause: 'blocked', reason: `${describeElement(el)} is transparent, even under the pointer` });
}

/** Whether a button or a link cannot be seen, though the pointer is on it. One that is laid over a drawn face may be. @param {Element} el */
function staysInvisible(el) {
  return matchesCSS(el, ':is(button, a, [type=submit], [role=button]):hover') && isTransparent(el) && !isBeingRevealed(el) && !inOnePass(() => liesOverAFace(el));
}

/** Whether something of about el's size is drawn beneath it, which a person would take for the control. @param {Element} el */
function liesOverAFace(el) {
  const box = boxOf(el);
  const beneath = /** @type {Document | ShadowRoot} */ (treeOf(el)).elementsFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return beneath.some((face) => {
    const isAlike = 2 * areaSize(areaOverlap(box, boxOf(face))) > Math.max(areaSize(box), areaSize(boxOf(face)));
    return isAlike && isShown(face) && (showsAnything(face) || showsIcon(face) || isOpaque(face) || isFramed(face) || styleOf(face).backgroundImage !== 'none');
  });
}

/** Whether el's control is disabled, or says that it is though it has no role that can be. @param {Element} el */
function refusesInput(el) {
  const control = probeControl(el);
  return isDisabled(control) || attrOf(control, 'aria-disabled') === 'true';
}

/**
 * @param {Question} q
 * @param {Element} el
 */
function probeChecked(q, el) {
  const state = checkedState(probeControl(el));
  if (state === null) throw probeWrongKind(q, el, 'a checkbox or a radio button');
  return state;
}

/**
 * @param {Question} q
 * @param {Element} el
 */
function probeValue(q, el) {
  const control = probeControl(el);
  if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement || control instanceof HTMLSelectElement) {
    return control.value;
  }
  throw probeWrongKind(q, el, 'an <input>, <textarea> or <select>');
}

/**
 * @param {Question} q
 * @param {Element} el
 */
function probeEditable(q, el) {
  const control = probeControl(el);
  const native = control.matches('input, textarea, select') || (control instanceof HTMLElement && control.isContentEditable);
  if (!native && !listHas(READONLY_ROLES, roleOf(control))) throw probeWrongKind(q, el, 'something that can be edited');
  return !isDisabled(control) && !isReadOnly(control);
}
