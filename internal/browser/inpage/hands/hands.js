// Holds back what a person does, and reports it to Go as gestures. See hands.go.

const HANDS_POINTER = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu', 'dragstart'];
const HANDS_EVENTS = [...HANDS_POINTER, 'keydown', 'keyup', 'beforeinput', 'input', 'change', 'pointerover', 'popstate'];
/** The fields that a person works directly, since only the value that they end with matters. */
const HANDS_FIELDS = 'textarea, select, [role=slider], input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image])';
/** The fields whose value is picked and not typed. */
const HANDS_PICKED = 'input:is([type=range], [type=color], [type=date], [type=time], [type=datetime-local], [type=month], [type=week])';
/** A press that moves further than this, in pixels, is a drag. */
const HANDS_DRAG = 12;

/** @typedef {{target: Element | null, drop?: Element | null, trail?: Element[], key?: KeyboardEvent, before?: string, touched?: boolean}} HeldGesture */

const hands = {
  /** Go is at work in the page, or has gestures left to do. */
  busy: true,
  frame: '',
  countsEdits: false,
  /** @type {Map<number, string[]>} The keys, and "mouse", of the input that Go is sending. */
  ours: new Map(),
  /** @type {HeldGesture[]} By number, from 1. */
  held: [],
  /** The number of the last gesture that Go has been sent. */
  last: 0,
  /** @type {{event: MouseEvent, target: Element, passes: boolean, count: number} | undefined} */
  press: undefined,
  /** @type {Set<string>} The keys whose press was held back. */
  down: new Set(),
  /** The number of the edit that is under way, or 0. */
  edit: 0,
  /** @type {Element | null} The field that the last gesture went into. */
  entered: null,
  /** @type {Element[]} What the pointer has crossed since the last gesture. */
  trail: [],
  /** @type {(() => void)[]} Each gives a box or an option the state that it had before the last line. */
  choices: [],
};

/** @type {WeakSet<Element>} */
const handsSegmented = new WeakSet();

for (const type of HANDS_EVENTS) addEventListener(type, handsEvent, true);

function handsEnd() {
  for (const type of HANDS_EVENTS) removeEventListener(type, handsEvent, true);
  handsMark();
}

/** @param {boolean} idle @param {number} heard The last gesture that Go knows of. @param {string} frame */
function handsTurn(idle, heard, frame) {
  Object.assign(hands, { busy: !idle || heard < hands.last, frame });
}

/** @param {number} id @param {string[] | null} what */
function handsLetThrough(id, what) {
  if (what) hands.ours.set(id, what);
  else hands.ours.delete(id);
}

/** @param {number} _ @param {boolean} on */
function handsCountEdits(_, on) {
  hands.countsEdits = on;
}

/** @param {HeldGesture} held @param {object} gesture */
function handsReport(held, gesture) {
  Object.assign(hands, { busy: true, last: hands.held.push({ ...held, trail: hands.trail }), trail: [] });
  notify({ hands: { ...gesture, number: hands.last, frame: hands.frame } });
}

/** @param {Event} event */
function handsEvent(event) {
  const target = handsTargetOf(event);
  if (!event.isTrusted) return;
  const device = event instanceof KeyboardEvent ? event.key : 'mouse';
  const ours = [...hands.ours.values()].find((what) => what.includes(device));
  if (event.type === 'popstate') {
    if (!hands.busy && self === top) handsReport({ target: null }, { kind: 'open', values: [location.href] });
  } else if (!target) return;
  else if (event.type === 'pointerover') hands.trail = [...hands.trail.slice(-50), target];
  else if (event instanceof KeyboardEvent) {
    // Let each key that Go sends pass only once. Otherwise the person's next press of it would jump ahead of the held gestures.
    if (ours && event.type === 'keydown') ours.splice(ours.indexOf(device), 1);
    else handsKey(event, target);
  } else if (event instanceof MouseEvent) {
    // Ignore the clicks that the browser makes itself: for Enter on a button, or on a field when its label is clicked.
    if (!ours && !(event.type === 'click' && event.detail === 0)) handsPointer(event, target);
  } else if (!hands.busy || hands.countsEdits) handsInput(event, target);
}

/** The element that an event is about. A part of a field stands for the whole. @param {Event} event */
function handsTargetOf(event) {
  const [first] = event.composedPath();
  return first instanceof Element ? handsWhole(first) : null;
}

/** @param {Element} el */
function handsWhole(el) {
  const around = selfAndAncestors(el);
  const editor = el instanceof HTMLElement && el.isContentEditable && around.findLast((above) => above instanceof HTMLElement && above.isContentEditable);
  // Remember such a field: with all of its parts selected, it may redraw itself as plain text.
  const inParts = !el.closest('button') && around.find(handsHasSegments);
  if (inParts) handsSegmented.add(inParts);
  return around.find((above) => matchesCSS(above, 'select, [role=slider]')) || inParts || editor || el;
}

/** Whether el is a date or a time that is typed part by part. @param {Element} el */
function handsHasSegments(el) {
  return handsSegmented.has(el) || matchesCSS(el, '[role=group]') && [...el.querySelectorAll('[role=spinbutton]:not(input)')].filter((part) => part.closest('[role=group]') === el).length > 1;
}

/** @param {Element | null} el */
function handsIsField(el) {
  return !!el && (matchesCSS(el, HANDS_FIELDS) || handsHasSegments(el) || (el instanceof HTMLElement && el.isContentEditable)) && !matchesCSS(el, '[readonly], [inputmode=none], :disabled');
}

/** @param {Element} field */
function handsTakesText(field) {
  return !matchesCSS(field, `select, [role=slider], [type=file], ${HANDS_PICKED}`) && !handsHasSegments(field);
}

/**
 * Notes what a field holds before the person changes it.
 * @param {Element} field
 * @param {boolean} touched False if they only go into it, so that a change is the page's own.
 */
function handsBeginEdit(field, touched = true) {
  const edit = hands.held[hands.edit - 1];
  if (edit?.target === field && edit.touched) return;
  hands.edit = hands.held.push({ target: field, before: handsValueOf(field), touched });
  handsTellEdit(field);
}

/** Reports the edit to Go at once, since the document may go before the edit ends. @param {Element} field */
function handsTellEdit(field) {
  notify({ hands: { ...handsEditOf(field), kind: 'edit', number: hands.edit, frame: hands.frame } });
}

/** @param {Element} el */
function handsValueOf(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.index).join();
  if (matchesCSS(el, '[role=slider]:not(input)')) return attrOf(el, 'aria-valuenow') ?? '';
  if (!handsHasSegments(el)) return typedText(el);
  // A date is given year first where its parts say what they are, since 3/9 may be either way round.
  const parts = [...el.querySelectorAll('[role=spinbutton]')];
  const says = (/** @type {Element} */ part) => ['data-type', 'data-segment', 'aria-label'].map((name) => attrOf(part, name)).join().toLowerCase();
  const date = ['year', 'month', 'day'].map((word) => parts.find((part) => says(part).includes(word))?.getAttribute('aria-valuenow')?.padStart(2, '0'));
  return parts.length === 3 && date.every(Boolean) ? date.join('-') : plainText(typedText(el)).replace(/\s*([/.:-])\s*/g, '$1');
}

/** @param {Event} event */
function handsSwallow(event) {
  event.stopImmediatePropagation();
  // Cancelling pointerdown would suppress mousedown, and only cancelling that keeps the focus where it is.
  if (event.type !== 'pointerdown') event.preventDefault();
}

/** @param {MouseEvent} event @param {Element} target */
function handsPointer(event, target) {
  if (event.type === 'pointerdown') {
    const onScrollbar = target.clientWidth > 0 && target === event.composedPath()[0] && /auto|scroll/.test(getComputedStyle(target).overflow) && (event.offsetX > target.clientWidth || event.offsetY > target.clientHeight);
    // The first click in a text field may open a list, so Go has to see the page before it.
    const direct = handsIsField(target) && (!handsTakesText(target) || liesIn(probeFocused() ?? document.body, target) && hands.entered === target);
    const inField = direct && !event.altKey && !hands.busy && (!hands.edit || hands.held[hands.edit - 1].target === target);
    hands.press = { event, target, passes: onScrollbar || inField || event.button > 2, count: 1 };
    if (inField) handsBeginEdit(target, !handsTakesText(target));
  }
  const { press } = hands;
  if (press && event.type === 'mousedown') press.count = event.detail;
  if (!press?.passes) handsSwallow(event);
  if (!press || press.passes || event.type !== 'pointerup') return;
  const from = press.event;
  const drop = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > HANDS_DRAG && !liesIn(target, press.target) ? target : null;
  const field = handsLabelled(press.target) ?? press.target;
  const kind = from.altKey ? 'point' : from.button === 2 ? 'right-click' : handsIsField(field) ? 'enter' : drop ? 'drag' : 'click';
  hands.entered = kind === 'enter' ? field : null;
  const at = self === top ? { x: from.clientX, y: from.clientY } : null;
  handsReport({ target: kind === 'enter' ? field : press.target, drop }, { kind, count: press.count, at });
}

/** Whether a key only edits the field that has the focus, or moves in it. @param {KeyboardEvent} event @param {Element | null} field */
function handsOnlyTypes(event, field) {
  if (!field || !handsIsField(field) || event.key === 'Tab' || event.key === 'Escape') return false;
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.key === 'Enter') return !matchesCSS(field, 'input, [role=slider], [role=group]') && !command && !(event.shiftKey && !matchesCSS(field, 'textarea'));
  return !command || event.key.length > 1 || 'acvxyzbiu'.includes(event.key.toLowerCase());
}

/** @param {KeyboardEvent} event @param {Element} target */
function handsKey(event, target) {
  if (event.type === 'keyup') {
    if (hands.down.delete(event.code)) handsSwallow(event);
    return;
  }
  const forBrowser = /^(F\d+|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/.test(event.key) || ((event.ctrlKey || event.metaKey) && /^[-+=0clnrtw]$/i.test(event.key)) || (event.altKey && /^Arrow(Left|Right)$/.test(event.key));
  if (forBrowser || event.isComposing) return;
  if (!hands.busy && handsOnlyTypes(event, target)) {
    handsBeginEdit(target);
    return;
  }
  hands.down.add(event.code);
  handsSwallow(event);
  const types = event.key.length === 1 && event.key !== ' ';
  const held = [event.ctrlKey && 'Control', event.altKey && 'Alt', event.metaKey && 'Meta', event.shiftKey && !types && 'Shift'].filter(Boolean);
  handsReport({ target, key: event }, { kind: 'key', key: [...held, event.key === ' ' ? 'Space' : event.key].join('+') });
}

/** Says what a key does to what has the focus now, which may not be what had it when the key was pressed. @param {number} number */
function handsReadKey(number) {
  const held = hands.held[number - 1];
  const event = /** @type {KeyboardEvent} */ (held.key);
  const focus = probeFocused();
  held.target = focus && focus !== document.body ? handsWhole(focus) : null;
  if (handsOnlyTypes(event, held.target)) {
    handsBeginEdit(/** @type {Element} */ (held.target));
    return { kind: 'typing' };
  }
  if (!held.target || !['Enter', ' '].includes(event.key) || event.ctrlKey || event.metaKey || event.shiftKey) return {};
  const option = /** @type {Document} */ (treeOf(held.target)).getElementById(attrOf(held.target, 'aria-activedescendant') ?? '');
  if (option && event.key === 'Enter' && showsItself(option)) held.target = option;
  const pressed = `button, summary, [role=button], [role=option], [role^=menuitem], [role=tab], ${event.key === ' ' ? TICKED : 'a[href]'}`;
  return matchesCSS(held.target, pressed) ? { kind: 'click', count: 0 } : {};
}

/** @param {Event} event @param {Element} field */
function handsInput(event, field) {
  if (!handsIsField(field)) return;
  if (event.type === 'beforeinput') handsBeginEdit(field);
  else if (field instanceof HTMLSelectElement) handsChoose(event, field);
  else if (field instanceof HTMLInputElement && field.type === 'file') {
    handsSwallow(event);
    handsReport({ target: field }, { kind: 'upload', values: [...(field.files ?? [])].map((file) => file.name) });
    field.value = '';
  } else if (hands.held[hands.edit - 1]?.target === field) handsTellEdit(field);
}

/**
 * Undoes a choice in a <select> before the page sees it, and reports it to Go.
 * @param {Event} event @param {HTMLSelectElement} list
 */
function handsChoose(event, list) {
  handsSwallow(event);
  if (event.type !== 'change') return;
  const values = [...list.selectedOptions].map((option) => foldSpace(option.label));
  const before = (hands.held[hands.edit - 1]?.before ?? '').split(',');
  for (const option of list.options) option.selected = before.includes(String(option.index));
  handsReport({ target: list }, { kind: 'choose', values });
}

/** @param {Element} field */
function handsEditOf(field) {
  const password = matchesCSS(field, '[type=password], [autocomplete$=-password], [autocomplete=one-time-code]');
  const value = handsValueOf(field);
  const { before, touched } = hands.held[hands.edit - 1] ?? {};
  return { values: touched && value !== before ? [value] : [], password, set: !handsTakesText(field), name: inOnePass(() => nameIfShown(field)) || attrOf(field, 'name') || '' };
}

/** Ends the edit, and returns the value as it is now, since the page may have tidied it. @param {number} number */
function handsTakeEdit(number) {
  const { target } = hands.held[number - 1];
  // A field that turns what was typed into a tag is empty again.
  const edit = target?.isConnected && (handsValueOf(target) || !matchesCSS(target, 'input')) ? handsEditOf(target) : {};
  hands.edit = 0;
  return edit;
}

/** @param {number} number */
function handsRevert(number) {
  const { target, before = '' } = hands.held[number - 1];
  if (!(target instanceof HTMLElement) || !target.isConnected || handsValueOf(target) === before) return null;
  if (target instanceof HTMLInputElement && matchesCSS(target, HANDS_PICKED)) {
    target.value = before;
    for (const type of ['input', 'change']) target.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return null;
  }
  if (!handsTakesText(target)) return null;
  target.focus();
  return before;
}

/** @param {number} number @param {{x: number, y: number} | null} at */
function handsTakesClick(number, at) {
  const { target } = hands.held[number - 1];
  const hit = at && hitAt(at);
  return !!hit && !!target && handsWhole(hit) === target && (handsTakesText(target) || handsHasSegments(target));
}

/** @param {number} number */
function handsGiveBack(number) {
  const { target, key } = hands.held[number - 1];
  if (!(target instanceof HTMLElement)) return;
  const hasFocus = liesIn(probeFocused() ?? document.body, target);
  if (!hasFocus) target.focus();
  if (key) return;
  handsBeginEdit(target, !handsTakesText(target));
  try {
    if (target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && matchesCSS(target, '[type=file], [type=color]'))) target.showPicker();
    else if (!hasFocus && (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) target.setSelectionRange(target.value.length, target.value.length);
  } catch {
    // The browser allows a picker only soon after a click, and some types of field have no caret. The person clicks again.
  }
}

/** @param {number} [number] @param {'target' | 'drop' | 'trail'} [part] */
function handsMark(number, part = 'target') {
  const found = [hands.held[(number ?? 0) - 1]?.[part] ?? []].flat();
  markedElements.clear();
  for (const el of found.flatMap((each) => [...selfAndAncestors(each), handsLabelled(each) ?? each])) markedElements.add(el);
}

/** The field whose label el is a part of. A button in a label is a thing of its own. @param {Element} el */
function handsLabelled(el) {
  const around = selfAndAncestors(el).find((above) => matchesCSS(above, 'label, a[href], button, [role=button]'));
  return around instanceof HTMLLabelElement ? around.control : null;
}

/** Returns a hash of what is drawn, where, and in what state. */
function handsDigest() {
  let digest = 0;
  for (const node of coverDrawnNodes()) {
    /** @type {unknown[]} */
    const facts = [node.nodeValue];
    if (node instanceof Element) {
      const shows = node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      const attributes = [...node.attributes].map(({ name, value }) => `${name}=${value}`);
      facts.push(keep(node), shows, node.getBoundingClientRect(), attributes, 'value' in node && node.value, markedElements.has(node), node.matches(':checked'), node.matches(':focus'));
    }
    for (const char of JSON.stringify(facts)) digest = (Math.imul(digest, 31) + char.charCodeAt(0)) | 0;
  }
  return digest;
}

function handsNoteChoices() {
  hands.choices = coverDrawnNodes().flatMap((el) => {
    if (el instanceof HTMLSelectElement) return [...el.options].map((option) => handsNoteOf(option, 'selected'));
    // A label may stand in for a box that is not drawn.
    const box = el instanceof HTMLLabelElement ? el.control : el;
    return box instanceof HTMLInputElement ? [handsNoteOf(box, 'checked')] : [];
  });
}

/** @template T @param {T} el @param {keyof T} state */
function handsNoteOf(el, state) {
  const was = el[state];
  return () => {
    if (el[state] !== was) el[state] = was;
  };
}

function handsPutChoicesBack() {
  for (const putBack of hands.choices) putBack();
}

/** @param {string} type @param {string} message @param {string} suggested */
function handsAsk(type, message, suggested) {
  const text = type === 'prompt' ? prompt(message, suggested) : confirm(message) ? '' : null;
  notify({ hands: { reply: { text } } });
}
