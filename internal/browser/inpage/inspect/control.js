// What an input did to its element, for internal/effect.

/** Reports whether the page listens for keys on the field itself. @param {Question} q */
function inspectKeyListener(q) {
  const el = probeControl(probeOne(q));
  return matchesCSS(el, '[onkeydown], [onkeyup], [onkeypress]') || notedListeners().has(el);
}

/** @param {Question} q */
function inspectControl(q) {
  const located = probeOne(q);
  return controlState(probeControl(located), located);
}

/**
 * Returns what has become of an element. One that the page has rendered anew is
 * known by its surroundings, so that the next row is not taken for one that left.
 * @param {Question} q
 * @param {number} id
 * @param {number} doc
 * @param {string} context
 */
function inspectControlAgain(q, id, doc, context) {
  const found = probeAll(q);
  const only = found.length === 1 ? probeControl(found[0]) : undefined;
  const old = doc === performance.timeOrigin ? kept(id) : undefined;
  if (old?.isConnected && (old === only || isVisible(widgetFace(old)))) return controlState(old, old === only ? found[0] : undefined);
  return only && controlContext(only) === context ? controlState(only, found[0]) : { gone: true };
}

/** @param {Element} el */
function controlContext(el) {
  const row = closestAcross(el, 'tr, li, [role=row], [role=listitem]');
  return [tagOf(el), attrOf(el, 'name'), nameOf(el), row && foldSpace(fullText(row))].join('|');
}

/**
 * @param {Element} el
 * @param {Element} [located] What the locator finds, which may be el's label. Paths lead from there.
 */
function controlState(el, located) {
  const from = located ?? el;
  const field = /** @type {HTMLInputElement} */ (el);
  const native = matchesCSS(el, 'input, textarea, select');
  const checked = checkedState(el);
  const boxes = controlBoxes(el);
  return {
    id: keep(el),
    document: performance.timeOrigin,
    found: !!located,
    context: controlContext(el),
    tag: tagOf(el),
    type: native ? field.type : '',
    role: roleOf(el) ?? '',
    value: native ? field.value : innerTextOf(el),
    chosen: el instanceof HTMLSelectElement ? [...el.selectedOptions].map((option) => foldSpace(option.label)) : [],
    first: el instanceof HTMLSelectElement && el.selectedIndex <= 0,
    checked: checked === null ? null : checked === true,
    pressed: matchesCSS(el, '[aria-pressed]') ? attrOf(el, 'aria-pressed') === 'true' : null,
    editor: !native && !!field.isContentEditable,
    readOnly: isReadOnly(el),
    disabled: isDisabled(el),
    focusTaken: ![null, el, document.body].includes(probeFocused()),
    unanswered: actUnanswered === el,
    invalid: attrOf(el, 'aria-invalid') === 'true',
    reachable: controlTakesPointer(el),
    maxLength: field.maxLength ?? -1,
    boxes: boxes && `${pathBetween(from, boxes.holder)} >> input:not([type=hidden])`,
    spread: boxes?.inputs.map((input) => input.value).join(''),
    labels: checked === null ? [] : controlLabels(el, from),
    ...widgetState(el, from),
    page: pageState(),
  };
}

/**
 * Finds the row of short fields that el begins, such as one for each digit of a code.
 * @param {Element} el
 */
function controlBoxes(el) {
  if (!(el instanceof HTMLInputElement)) return undefined;
  let holder = el.parentElement;
  while (holder && holder.querySelectorAll('input:not([type=hidden])').length < 2) holder = holder.parentElement;
  const inputs = /** @type {HTMLInputElement[]} */ ([...(holder?.querySelectorAll('input:not([type=hidden])') ?? [])]);
  const short = (/** @type {HTMLInputElement} */ input) => (input.maxLength > 0 && input.maxLength <= 6) || input.offsetWidth < 80;
  return holder && inputs[0] === el && inputs.every((input) => input.type === el.type && short(input)) ? { holder, inputs } : undefined;
}

/**
 * Reports whether a click in the middle of el, once it is scrolled to, would reach it.
 * @param {Element} el
 */
function controlTakesPointer(el) {
  const box = el.getBoundingClientRect();
  const style = styleOf(el);
  if (!isVisible(el) || box.width < 3 || box.height < 3 || box.right + scrollX < 0 || style.pointerEvents === 'none') return false;
  const hit = hitAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
  // Out of the viewport nothing can be asked, but what is transparent is drawn by something else.
  return hit ? hitReaches(hit, el) : style.opacity !== '0';
}

/**
 * Finds what may draw a checkbox: its label, or its wrapper.
 * @param {Element} el
 * @param {Element} from
 */
function controlLabels(el, from) {
  if (!(el instanceof HTMLInputElement)) return [];
  const wrapper = el.parentElement;
  const clickable = wrapper && [wrapper, ...wrapper.children].some((part) => part !== el && styleOf(part).cursor === 'pointer');
  const wraps = clickable && !matchesCSS(wrapper, 'body, form') && wrapper.querySelectorAll('input').length === 1;
  // A wrapper with no words is the switch itself, which a person would sooner click.
  const own = wraps && !innerTextOf(wrapper) && !el.closest('label') && !wrapper.querySelector('label') ? [wrapper] : [];
  return [...new Set([...own, ...(el.labels ?? []), ...(wraps ? [wrapper] : [])])].filter(isVisible).flatMap((label) => {
    // "I agree to the terms" has a link in its middle.
    const spot = label.querySelector('a[href], button') ? { x: 4, y: Math.round(Math.min(label.getClientRects()[0].height / 2, 10)) } : undefined;
    const path = pathBetween(from, label);
    return path ? [{ path, spot }] : [];
  });
}

function pageState() {
  const shadows = shadowRootsUnder(document).flatMap((root) => [...root.children].filter(isVisible));
  const textOf = (/** @type {Element[]} */ all) => all.map(innerTextOf).join('\n');
  // What is said only to screen readers tells of every attempt, and not of its outcome.
  const unseen = selectDeep(document, '[aria-live], [role=status], [role=log]').filter((el) => isRendered(el) && !isSeen(el));
  const all = textOf([document.body ?? document.documentElement, ...shadows]);
  return {
    text: foldSpace(unseen.reduce((text, el) => text.replace(innerTextOf(el), ''), all)),
    alerts: foldSpace(textOf(visibleUnder([document], '[role=alert]').filter(isSeen))),
    elements: document.getElementsByTagName('*').length,
    disabled: selectDeep(document, ':disabled, [aria-disabled=true]').length,
    dialogs: visibleUnder([document], 'dialog, [role=dialog], [role=alertdialog]').length,
  };
}

/** @param {Question} q */
function inspectDragged(q) {
  probeVisible(q);
  return inspectDragEnd(q);
}

/** @param {Question} q */
function inspectDragEnd(q) {
  const found = probeAll(q);
  const el = found[0];
  if (found.length !== 1) return { count: found.length, page: pageState() };
  const box = el.getBoundingClientRect();
  let [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  for (let above = parentOf(el); above; above = parentOf(above)) [x, y] = [x + above.scrollLeft, y + above.scrollTop];
  return {
    count: 1,
    visible: isVisible(el),
    x,
    y,
    width: box.width,
    height: box.height,
    moving: isAnimated(el),
    text: foldSpace(innerTextOf(el)),
    children: el.getElementsByTagName('*').length,
    drawn: !(el instanceof HTMLElement) || matchesCSS(el, 'canvas, input, :has(canvas)'),
    page: pageState(),
  };
}
