// The in-page half of the ui words that act, which are in internal/acting. docs/internals/widgets.md describes each.

/**
 * The widget being acted on, as it was before. Its locator may stop finding it, as when an open list sets aria-hidden on it.
 * @type {{ el: Element, context: string, shows: string, format: string } | undefined}
 */
let inHand;

/** @type {Record<string, (found: Element[], ...args: any[]) => unknown>} Each is given what the word's locator finds. */
const WIDGET_READS = {
  take: takingOne(() => ({})),
  takeField: takingOne(describeTextField),
  takeList: takingOne(describeDropdown),
  takeDate: takingOne(describeDateField),
  takeNumber: takingOne((el, text) => ({ wanted: readAmount(text)?.value ?? null, stepper: roleOf(el) !== 'slider' && !!stepperOf(el) })),
  takeBox: takingOne(describeTickBox),
  takeToggle: takingOne((el) => ({ open: isOpen(el) })),

  typed: judgeTyped,
  chosen: ofWidget(judgeChosen),
  dated: ofWidget(judgeDate),
  number: ofWidget((el, wanted) => ({ kept: numberShownBy(el) === wanted, shown: numberShownBy(el) })),
  ticked: ofWidget((el, on) => ({ kept: isOn(el) === on })),
  opened: ofWidget(judgeOpened),
  lacksChip: (found, text) => ({ kept: [widgetNow(found) ?? []].flat().every((el) => chipsCalled(el, text).length === 0) }),
  awaitsFocus: (found) => found.length === 1 && (probeFocused() ?? document.body) === document.body,

  beforeOpening: (_, wasOpen) => noteShown(inHand?.el, wasOpen),
  list: (_, label) => describeList(label),
  listAgain: describeListAgain,
  listView: () => viewOf(scrollerOfList()),
  isPicked: (_, label) => isPicked(inHand?.el, label),
  calendar: (_, date) => describeCalendar(date),
  daysHaveOpened: () => outsideOtherRows().filter((el) => isDayNumber(el) && hasOpened(el)).length >= 28,
  calendarAgain: describeCalendarAgain,

  takePopup,
  popupAgain: describePopupAgain,
  blankSpot: () => blankSpot()?.position,

  scrollers: noteScrollers,
  scrollerView: (_, index) => viewOf(notedScrollers[index]),
  dragEnd: describeDragEnd,
  pageText: textOfPage,
};

/** @type {Record<string, (el: Element, text: string) => Element | Element[] | null | undefined>} The parts of a widget, and from the document those of what it has opened. */
const WIDGET_PARTS = {
  handle: (el) => (showsItself(el) && takesPointer(el) && (el.clientWidth >= 40 || !textAsRead(widgetFace(el))) ? el : widgetFace(el)),
  opener: openerOf,
  editor: editorOf,
  'first box': (el) => boxesOf(el)?.[0],
  'filled box': (el) => boxesOf(el)?.filter((box) => box.value),
  segment: (el, name) => segmentsOf(el)?.find(({ part }) => part === name)?.field,
  stepper: (el, way) => [stepperOf(el)?.[way === 'up' ? 'up' : 'down'] ?? []].flat().filter((button) => !isDisabled(button)),
  label: drawerOf,
  toggle: (el) => arrowOfNode(el) ?? el,
  cross: (el, text) => chipsCalled(el, text).flatMap((chip) => selectDrawn(chip, '*').find((part) => removesChip(part) && !/[\p{L}\d]/u.test(textAsRead(part))) ?? []),

  scroller: (_, index) => notedScrollers[Number(index)],
  option: (_, label) => optionsCalled(label),
  'option in sight': optionInSight,
  arrow: (_, index) => arrowsOfCalendar()[Number(index)],
  day: (_, day) => dayOfCalendar(Number(day)),
  confirm: confirmOfCalendar,
  'field with the popup': () => popupInHand?.focus,
  'blank spot': () => blankSpot()?.el,
};

/** @param {Element[]} found @param {string} name @param {unknown[]} args */
function readWidget(found, name, args) {
  return inOnePass(() => WIDGET_READS[name](found, ...args)) ?? null;
}

/** @param {SearchRoot} root @param {{ name: string, text?: string }} part */
function findWidgetPart(root, { name, text = '' }) {
  return root instanceof Element ? [WIDGET_PARTS[name](probeControl(root), text) ?? []].flat() : [];
}

/** Makes a read that puts the one widget found in `inHand`, or answers null. @param {(el: Element, ...args: any[]) => object} describe */
function takingOne(describe) {
  return (/** @type {Element[]} */ found, /** @type {unknown[]} */ ...args) => {
    if (found.length !== 1) return null;
    const el = probeControl(found[0]);
    forgetList();
    inHand = { el, context: contextOf(el), shows: faceText(el), format: dateFormatOf(el) };
    return { ...describeWidget(el), ...describe(el, ...args) };
  };
}

/** Makes a read of the widget in hand. @param {(el: Element, ...args: any[]) => object} judge */
function ofWidget(judge) {
  return (/** @type {Element[]} */ found, /** @type {unknown[]} */ ...args) => {
    const el = widgetNow(found);
    return el ? judge(el, ...args) : { gone: true };
  };
}

/**
 * Finds the widget of `inHand` again. If the page has replaced it, the new element must have the same name, label and row text, so
 * that the next row is not mistaken for one that was removed.
 * @param {Element[]} found
 * @param {{ el?: Element, context: string }} [was] nothing in a new document
 */
function widgetNow(found, was = inHand) {
  const only = found.length === 1 ? probeControl(found[0]) : undefined;
  if (was?.el?.isConnected && (was.el === only || isVisible(widgetFace(was.el)))) return was.el;
  return only && (!was || contextOf(only) === was.context) ? only : undefined;
}

/** @param {Element} el */
function contextOf(el) {
  const row = closestDrawn(el, 'tr, li, [role=row], [role=listitem]');
  return [tagOf(el), attrOf(el, 'name'), labelTextsOf(el), row && foldSpace(fullText(row))].join('|');
}

/** @param {Element} el */
function describeWidget(el) {
  const input = el instanceof HTMLInputElement ? el : undefined;
  const editor = editorOf(el);
  return {
    tag: tagOf(el),
    type: input?.type ?? '',
    role: roleOf(el) ?? '',
    disabled: isDisabled(el),
    locked: isDisabled(el) || isReadOnly(el) || !isVisible(el),
    takesText: !!input && !isReadOnly(el) && showsItself(el) && input.type !== 'range',
    filled: typedText(el) !== '',
    standIn: !!editor,
    framed: !!editor && tagOf(editor) === 'iframe',
    expanded: attrOf(el, 'aria-expanded') === 'true',
    opener: !!openerOf(el),
  };
}

/** @param {Element} el */
function describeTickBox(el) {
  const drawer = takesPointer(el) || isDisabled(el) ? undefined : drawerOf(el);
  // Click at its start if its middle is no part of the label: "I agree to the terms" has a link there, and a label with no words ends sooner.
  const spot = drawer?.querySelector('a[href], button, label:empty') ? { x: 4, y: Math.round(Math.min(drawer.getClientRects()[0].height / 2, 10)) } : undefined;
  return { on: isOn(el), radio: matchesCSS(el, 'input[type=radio]'), drawnByLabel: !!drawer, spot };
}

/** Whether a box is ticked or a button is down, or null if el is neither. @param {Element} el */
function isOn(el) {
  const checked = checkedState(el);
  if (checked !== null) return checked === true;
  return matchesCSS(el, '[aria-pressed]') ? attrOf(el, 'aria-pressed') === 'true' : null;
}

/** Whether el is in the wanted state. An open one must also show its panel. @param {Element} el @param {boolean} open */
function judgeOpened(el, open) {
  const { holds, doubt } = judgeWord({ method: 'toBeOpen', find: () => [el], args: [], options: {} });
  return { kept: holds === open && !doubt };
}

/** @param {Element} el */
function numberShownBy(el) {
  const text = plainText(valuesOf(el)[0]);
  return (matchesCSS(el, '[aria-valuenow], [type=range], [type=number]') ? readAmount(text) : readAmount(text, languageOf(el)))?.value ?? null;
}

/** @param {Element} field @param {string} text */
function chipsCalled(field, text) {
  const pattern = readingPattern(text, 'exact');
  return chipsOf(field).filter((chip) => pattern.test(textAsRead(chip).replace(ORNAMENTS, '')));
}

/** @param {Element[]} found */
function describeDragEnd(found) {
  if (found.length !== 1) return found.length ? null : { shown: false, text: '' };
  const [el] = found;
  const box = el.getBoundingClientRect();
  let [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  for (const above of selfAndAncestors(pointParent(el))) [x, y] = [x + above.scrollLeft, y + above.scrollTop];
  return {
    x,
    y,
    width: box.width,
    height: box.height,
    shown: isShown(el),
    moving: isAnimated(el),
    text: foldSpace(textAsRead(el)),
    children: el.getElementsByTagName('*').length,
    // What it shows is pixels, which no check can read.
    drawn: !(el instanceof HTMLElement) || matchesCSS(el, 'canvas, input, :has(canvas)'),
  };
}

/** The page's text, to tell whether it has changed. A very large page is left to the browser, which is much quicker. */
function textOfPage() {
  const root = document.documentElement;
  return foldSpace(root.getElementsByTagName('*').length > 5000 ? root.innerText : textAsRead(root));
}
