// What an input did to its element and to the page, for internal/effect.

/**
 * @param {Question} q
 * @param {string} text that is about to be entered, or as many dots for a secret
 */
function inspectControl(q, text) {
  const el = probeControl(probeOne(q));
  forgetList();
  noteTexts(el, text);
  return { ...controlState(el, true), isDate: !!wantedDate(text), boxes: !!boxesFor(el, text) };
}

/**
 * Returns what has become of an element.
 * @param {Question} q
 * @param {number} id
 * @param {number} doc
 * @param {string} context
 */
function inspectControlAgain(q, id, doc, context) {
  const found = probeAll(q);
  const el = widgetNow(found, { el: doc === performance.timeOrigin ? kept(id) : undefined, context });
  return el ? controlState(el, found.length === 1 && probeControl(found[0]) === el) : { gone: true };
}

/**
 * @param {Element} el
 * @param {boolean} found The locator finds it, and it alone.
 */
function controlState(el, found) {
  const native = matchesCSS(el, 'input, textarea, select');
  return {
    ...describeWidget(el),
    id: keep(el),
    document: performance.timeOrigin,
    found,
    context: contextOf(el),
    value: el instanceof HTMLSelectElement ? el.value : typedText(el),
    shows: plainText(faceText(el)),
    first: el instanceof HTMLSelectElement && el.selectedIndex <= 0,
    on: isOn(el),
    editor: !native && el instanceof HTMLElement && el.isContentEditable,
    readOnly: isReadOnly(el),
    visible: isVisible(el),
    drawn: showsItself(el),
    focusTaken: ![null, el, document.body].includes(probeFocused()),
    unanswered: actUnanswered === el,
    invalid: attrOf(el, 'aria-invalid') === 'true',
    suggests: matchesCSS(el, 'input[list]'),
    segmented: !!segmentsOf(el),
    stepper: !!stepperOf(el),
    page: controlPage(),
  };
}

/** A summary of the page, enough to tell whether it reacted to an input. */
function controlPage() {
  return {
    text: textOfPage(),
    alerts: foldSpace(selectDrawn(document, '[role=alert]').map(textAsRead).join(' ')),
    elements: document.getElementsByTagName('*').length,
    disabled: selectDrawn(document, ':disabled, [aria-disabled=true]').length,
    dialogs: selectDrawn(document, 'dialog, [role=dialog], [role=alertdialog]').filter(isShown).length,
  };
}
