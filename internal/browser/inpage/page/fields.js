// Controls and fields: what they are, what they are called, and what they hold.

/** What takes a value. */
const FIELDS = `input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image]),select,textarea,[contenteditable]:not([contenteditable=false]),
  [role=combobox],[role=textbox],[role=searchbox],[role=checkbox],[role=radio],[role=switch],[role=slider],[role=spinbutton]`;
/** What a person can click or fill in. */
const CONTROLS = `${FIELDS},a[href],button,input:not([type=hidden]),summary,[role=button],[role=link],[role=tab],[role^=menuitem],[role=option],[role=treeitem]`;
const TICKED = '[type=checkbox],[type=radio],[role=checkbox],[role=radio],[role=switch]';
/** The arrows and crosses that a dropdown draws around its value. */
const ORNAMENTS = /^[\s×✕✖▼▾▲▴⌄˅]+|[\s×✕✖▼▾▲▴⌄˅]+$/g;

/** @param {HTMLSelectElement} select */
function isListBox(select) {
  return select.multiple || select.size > 1;
}

/** The one field with a value that el holds, if it has no other. @param {Element} el */
function onlyFieldIn(el) {
  const fields = selectDrawn(el, FIELDS).filter(isShown);
  return fields.length === 1 && !matchesCSS(fields[0], TICKED) ? fields[0] : undefined;
}

/** The row of short fields that el begins, such as one for each digit of a code, or null. @param {Element} el @returns {HTMLInputElement[] | null} */
function boxesOf(el) {
  const css = 'input:not([type=hidden], [aria-hidden=true])';
  if (!(el instanceof HTMLInputElement) || matchesCSS(el, TICKED)) return null;
  if (matchesCSS(el, '[aria-hidden=true]')) { // it holds the whole code for the form, and has the label
    const first = selectDrawn(pointParent(el) ?? el, css).find(isShown);
    return first ? boxesOf(first) : null;
  }
  const numbered = (/** @type {HTMLInputElement} */ box) => box.value.length <= 1 && /\d of \d|(digit|character) \d/i.test(attrOf(box, 'aria-label') ?? '');
  const short = (/** @type {Element} */ box) => box instanceof HTMLInputElement && box.type === el.type && ((box.maxLength > 0 && box.maxLength <= 6) || box.offsetWidth < 80 || numbered(box));
  const holder = short(el) && selfAndAncestors(el, document.body).slice(1, 5).find((above) => selectDrawnOnce(above, css).length > 1);
  const boxes = /** @type {HTMLInputElement[]} */ (holder && selectDrawnOnce(holder, css).find(isShown) === el ? selectDrawn(holder, css).filter(isShown) : []);
  // Fields that have their own labels, or lie in different rows or cards, are separate fields.
  const ownBox = (/** @type {Element} */ box) => selfAndAncestors(box, holder || null).at(-1) ?? box;
  const areOne = boxes.length > 1 && boxes.every(short) && closestDrawn(el, ITEMS) === closestDrawn(boxes[1], ITEMS) &&
    !boxes.slice(0, 2).every((box) => /\p{L}{2}/u.test(textAsRead(ownBox(box)))) &&
    boxes.slice(1).every((box) => !labelsOf(box).some((label) => /\p{L}{2}/u.test(textAsRead(label))));
  return areOne ? boxes : null;
}

/** The fields under root that are called so: by their own names, or else by a caption at their side. @param {SearchRoot} root @param {Sought} caption */
function fieldsCalled(root, caption) {
  const names = (/** @type {Element} */ el) => [...labelTextsOf(el), attrOf(el, 'placeholder') ?? '', attrOf(el, 'aria-placeholder') ?? ''];
  const named = selectDrawn(root, FIELDS).filter((el) => names(el).some((name) => name && caption.pattern.test(name)));
  const captioned = holdersUnder(root, caption).flatMap((text) => fieldOfCaption(text) ?? []);
  const all = [...new Set([...named, ...captioned])].filter((el) => isShown(el) || isShown(widgetFace(el)));
  // The later boxes of a code, and the parts of a date, are no fields of their own.
  const parts = new Set(all.flatMap((el) => boxesOf(el)?.slice(1) ?? segmentsOf(el)?.map(({ field }) => field) ?? []));
  // Nor is a <select> that is kept only for the form, beside the dropdown of that name.
  const isSpare = (/** @type {Element} */ el) => matchesCSS(el, 'select[aria-hidden=true]') && all.some((other) => other !== el && liesIn(other, pointParent(el) ?? el));
  // A widget may be named twice: at its input, and at what draws it.
  const faces = new Set(all.filter((el) => !isShown(el)).map(widgetFace));
  return innermostOf(all.filter((el) => !parts.has(el) && !isSpare(el) && (!isShown(el) || !selfAndAncestors(el).some((above) => faces.has(above)))));
}

/** The field that some text is the caption of, whether or not the markup ties the two. @param {Element} text */
function fieldOfCaption(text) {
  const inRow = fieldOfRow(text);
  if (inRow) return inRow;
  if (closestDrawn(text, 'a, button, option, th, [role=option], [role=combobox], [role=tab], [role=columnheader]')) return undefined;
  const caption = closestDrawn(text, 'label, legend') ?? text;
  const naming = [text, caption].flatMap((el) => (el.id ? selectDeep(treeOf(el), `[aria-labelledby~="${CSS.escape(el.id)}"]`).filter(isVisible) : []));
  const labelled = caption instanceof HTMLLabelElement && (fieldOfLabel(caption) ?? document.getElementById(caption.htmlFor));
  const tied = labelled || naming.find((outer) => naming.every((el) => liesIn(el, outer)));
  if (tied) return matchesCSS(tied, WIDGET_FIELDS) ? tied : (widgetIn([tied]) ?? tied);
  const group = tagOf(caption) === 'legend' && parentOf(caption);
  const members = group ? selectDrawn(group, FIELDS) : [];
  if (group && members.length > 1 && members.every((el) => matchesCSS(el, '[type=radio], [role=radio]'))) return group;

  const isNameless = (/** @type {Element} */ el) => !labelTextsOf(el).some((name) => name.trim()) && !(matchesCSS(el, TICKED) && textAsRead(el));
  const near = selfAndAncestors(caption, document.body).slice(0, 2).map((el) => selectDrawnOnce(el, FIELDS).slice(0, 50).filter(isShown)).find((fields) => fields.length > 0);
  const own = near?.length === 1 && (isNameless(near[0]) || (liesIn(near[0], caption) && labelsOf(near[0]).length === 0)) ? near[0] : undefined;
  // The caption of a box may come before or after it.
  if (own && matchesCSS(own, TICKED)) return own;
  const next = nativeDOM.nextElement.call(caption);
  const box = next && [next, ...selectDrawn(next, TICKED)].filter((el) => matchesCSS(el, TICKED) && !matchesCSS(el, '[type=radio], [role=radio]'));
  const before = nativeDOM.previousElement.call(caption);
  if (before && matchesCSS(before, TICKED)) return undefined; // between two checkboxes, the words may belong to either
  if (box?.length === 1 && isNameless(box[0])) return box[0];
  const after = widgetAfter(caption);
  return after && !matchesCSS(after, WIDGET_WITHOUT_VALUE) ? after : own;
}

/** A label's control, unless its `for` was copied from another's label, while the field after it has none. @param {HTMLLabelElement} label */
function fieldOfLabel(label) {
  const { control } = label;
  const next = control && labelsOf(control).length > 1 && !liesIn(control, label) ? widgetAfter(label) : undefined;
  return next && matchesCSS(next, 'input, select, textarea') && labelTextsOf(next).length === 0 ? next : control;
}

/** In a form laid out as a table, the field that a row's first cell names. A text field is preferred. @param {Element} text */
function fieldOfRow(text) {
  const cell = closestDrawn(text, 'tr > :is(th, td):first-child');
  const row = cell && parentOf(cell);
  if (!cell || !row || closestDrawn(text, 'label') || textAsRead(cell) !== textAsRead(text) || siblingsAfter(cell).some((other) => matchesCSS(other, 'th'))) return undefined;
  if (oncePerPass(headersOf, tableOf(row)).some((headers) => headers.length > 0)) return undefined;
  const fields = selectDrawn(row, FIELDS).filter((el) => isShown(el) && !labelTextsOf(el).some((name) => name.trim()));
  return [fields, fields.filter(holdsTypedText).filter((el) => !matchesCSS(el, TICKED))].find((some) => some.length === 1)?.[0];
}

/** Whether el holds typed text, which is compared case-sensitively. @param {Element} el */
function holdsTypedText(el) {
  return matchesCSS(el, 'input, textarea') && !showsValueAsText(el) && !matchesCSS(el, Reflect.get(el, 'value') ? '[readonly]' : '[role=combobox], [readonly]');
}

/**
 * Each way in which a person might give el's value, the plainest first. The texts may hold the seam marks of text.js.
 * @param {Element} el
 * @returns {string[]}
 */
function valuesOf(el) {
  const values = spelledValuesOf(el);
  return showsOnlyAPrompt(el, values[0]) ? ['', ...(matchesCSS(el, 'textarea') ? [] : values)] : values;
}

/** Whether what a widget shows is its placeholder, and it has no value. @param {Element} el @param {string} shown */
function showsOnlyAPrompt(el, shown) {
  if (!shown || !matchesCSS(el, 'select, textarea, [role=combobox], [aria-haspopup]')) return false;
  if (el instanceof HTMLSelectElement && controlText(el)) return el.value === '' && /^\W*(select|choose|please|pick|$)/i.test(shown);
  // Some widgets show their choice in the placeholder's element, and mark it as selected then.
  const css = '[class*=laceholder]:not([class*="placeholder:"], [class*=selected]:not([class*=transparent])), [data-placeholder=""]';
  const prompts = [widgetFace(el), ...selectDrawn(widgetFace(el), '*')].filter((part) => matchesCSS(part, css));
  return prompts.some((part) => isShown(part) && !matchesCSS(part, 'input') && textAsRead(part).replace(ORNAMENTS, '') === plainText(shown));
}

/** @param {Element} el @returns {string[]} */
function spelledValuesOf(el) {
  const now = matchesCSS(el, 'input') ? null : attrOf(el, 'aria-valuenow');
  const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
  const isGauge = matchesCSS(el, '[role=progressbar], [role=meter]') && !Number(attrOf(el, 'aria-valuemin'));
  if (now !== null) return [String(Number(now)), attrOf(el, 'aria-valuetext') ?? now, ...(isGauge ? [percent(Number(now) / Number(attrOf(el, 'aria-valuemax') ?? 100))] : [])];
  if ((el instanceof HTMLProgressElement && el.position >= 0) || el instanceof HTMLMeterElement) return [String(el.value), percent(el.value / el.max)];
  if (el instanceof HTMLSelectElement) {
    const chosen = [...el.selectedOptions].map((option) => foldSpace(option.label));
    const drawn = controlText(el) ? '' : faceText(el);
    return [...(drawn ? [drawn] : []), chosen.join(', '), chosen.join(' ')];
  }
  if (el instanceof HTMLTextAreaElement) return [isShown(el) || widgetFace(el) === el ? el.value : editorText(el)];
  if (el instanceof HTMLInputElement && !listHas('submit button reset', el.type)) {
    if (el.type === 'file') return [[...(el.files ?? [])].map((file) => file.name).join(', ')];
    const boxes = boxesOf(el);
    if (boxes) return [boxes.map((box) => box.value).join(''), el.value];
    const isOnlyACaret = el.offsetWidth > 0 && el.offsetWidth < 12 && chipsOf(el).length === 0;
    if (el.value || isOnlyACaret || matchesCSS(el, '[role=combobox], [aria-haspopup], [readonly]')) return [el.value || faceText(el)];
    return [hasChipsInItsBox(el) ? chipTextsOf(el).join(', ') : ''];
  }
  if (matchesCSS(el, '[role=combobox], [aria-haspopup]')) return [withoutOwnName(faceText(el), el) || wordlessText(el)];
  const choices = selectDrawn(el, '[type=radio], [role=radio]');
  if (choices.length > 1 && !matchesCSS(el, `${ITEMS}, ${TABLES}, form, main, body`)) {
    return [choices.filter((choice) => checkedState(choice) === true).map((choice) => nameOf(choice, true)).join(', ')];
  }
  const field = matchesCSS(el, VALUE_HOLDERS) && onlyFieldIn(el);
  if (field) return valuesOf(field);
  const text = oncePerPass(seamedText, el) || (matchesCSS(el, 'img, svg') ? nameOf(el) : wordlessText(el));
  return [text, ...(styleOf(el).cursor === 'pointer' ? [text.replace(ORNAMENTS, '')] : [])];
}

/** The text in the editor that stands in for a <textarea>, without its toolbar. @param {HTMLTextAreaElement} el */
function editorText(el) {
  const editor = editorOf(el);
  if (editor instanceof HTMLIFrameElement) return editor.contentDocument?.body?.innerText.trim() ?? el.value;
  return editor instanceof HTMLElement && editor.isContentEditable ? seamedText(editor) : faceText(el);
}

/** Drops a label that floats inside a field, above its value. @param {string} text @param {Element} el */
function withoutOwnName(text, el) {
  const lines = text.trim().split('\n');
  return lines.length > 1 && foldSpace(plainText(lines[0])) === foldSpace(attrOf(el, 'aria-label') ?? '') ? lines.slice(1).join('\n') : text;
}

/** The text in what a person takes for the field, without its label and its arrow. @param {Element} el */
function faceText(el) {
  const text = readText(widgetFace(el), (part) => (matchesCSS(part, 'label, legend, [aria-live], [role=listbox]') ? '' : undefined));
  return /[\p{L}\d]/u.test(text) ? text.replace(ORNAMENTS, '') : '';
}

/**
 * Returns the control that an element stands for: the one that it is part of, or labels.
 * @param {Element} el
 * @returns {Element}
 */
function probeControl(el) {
  if (el.matches('input, textarea, select') || (el instanceof HTMLElement && el.isContentEditable)) return el;
  const whole = el.closest('button, [role=button], [role=checkbox], [role=radio]');
  if (whole) return whole;
  return el.matches('a, [role=link]') ? el : (el.closest('label')?.control ?? el);
}

/** Returns the focused element, inside shadow roots too. */
function probeFocused() {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
}
