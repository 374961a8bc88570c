// What a widget is made of, told by its roles, shapes and places.

const WIDGET_FIELDS = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';

const WIDGET_ROLES = '[role=combobox], [role=slider], [role=spinbutton], [role=textbox], [aria-haspopup]:not([aria-haspopup=false])';

const WIDGET_WITHOUT_VALUE = 'input:is([type=checkbox], [type=radio], [type=submit], [type=button], [type=file])';

/**
 * Returns a field's face, which is what a person takes for the field: the box drawn around an input, or the widget that stands in
 * for a hidden one.
 * @param {Element} el
 * @returns {Element}
 */
function widgetFace(el) {
  if (!matchesCSS(el, 'input, textarea, select')) {
    // A hidden button that serves only the keyboard is clicked through its parent.
    const around = el.parentElement;
    return around && showsItself(around) && matchesCSS(el, 'button[aria-haspopup]') && isRendered(el) && !showsItself(el) && !textAsRead(el) ? around : el;
  }
  const labels = [...(/** @type {HTMLInputElement} */ (el).labels ?? [])];
  const isCaption = (/** @type {Element} */ other) => matchesCSS(other, 'label, legend') || labels.some((label) => other.contains(label));
  if (!showsItself(el) && isVisible(el) && el instanceof HTMLTextAreaElement) {
    // A code editor that draws its own text keeps a tiny textarea inside it, for the keyboard.
    let editor = el.parentElement;
    while (editor && !(showsItself(editor) && editor.offsetWidth >= 40)) editor = editor.parentElement;
    if (editor && editor !== document.body && !labels.some((label) => editor.contains(label))) return editor;
  }
  if (!showsItself(el) && attrOf(el, 'role') !== 'combobox') {
    const works = (/** @type {Element} */ other) =>
      matchesCSS(other, '[tabindex]') || withDescendants(other).some((part) => matchesCSS(part, `${WIDGET_FIELDS}, ${WIDGET_ROLES}, [tabindex], button, iframe`));
    const next = el.nextElementSibling;
    const beside = [next, el.previousElementSibling].filter((other) => other && showsItself(other) && !isCaption(other) && !matchesCSS(other, 'button[type=submit]'));
    const standIn = beside.find((other) => other && works(other)) ?? (el instanceof HTMLSelectElement && beside[0]);
    if (standIn && !widgetIsBox(el.parentElement)) return standIn;
  }
  let face = el;
  for (let depth = 0; depth < 5 && !(showsItself(face) && widgetIsBox(face)); depth++) {
    const above = face.parentElement;
    if (!above || matchesCSS(above, 'body, form, fieldset, td, dialog, nav, aside, header, main')) break;
    // Outside a drawn box, a heading or a link to elsewhere is the field's neighbour, and no part of it.
    if (!widgetIsBox(above) && selectCSS(above, `${HEADINGS}, a[href]:not([href="#"], [href=""], [href^=javascript], [role])`).values().some(showsItself)) break;
    const others = selectCSS(above, WIDGET_FIELDS);
    if ([...others].some((other) => other !== el && showsItself(other) && showsItself(el))) break;
    if (labels.some((label) => above.contains(label)) && !widgetIsBox(above)) break;
    face = above;
  }
  return face;
}

/** Whether el is drawn as a box. @param {Element | null} el */
function widgetIsBox(el) {
  if (!el) return false;
  const { width, height } = el.getBoundingClientRect();
  const style = styleOf(el);
  const drawn = (parseFloat(style.borderBottomWidth) > 0 && partsOfColour(style.borderBottomColor)[3] > 0) || style.boxShadow !== 'none' || (tagOf(el) !== 'input' && partsOfColour(style.backgroundColor)[3] > 0);
  return drawn && width >= 40 && height >= 16 && (height <= 120 || el instanceof HTMLTextAreaElement) && !el.querySelector('h1, h2, h3, [type=submit]');
}

/**
 * Finds the widget in what follows a caption, before the next caption.
 * @param {Element} caption
 */
function widgetAfter(caption) {
  let at = caption;
  for (let depth = 0; depth < 3 && !at.nextElementSibling && at.parentElement && textAsRead(at.parentElement) === textAsRead(caption); depth++) at = at.parentElement;
  const following = [];
  for (let el = at.nextElementSibling; el && following.length < 4; el = el.nextElementSibling) {
    const captions = matchesCSS(el, 'label, legend, h1, h2, h3, h4') || (el.localName === at.localName && el.className === at.className && !el.children.length);
    // What has a caption of its own is another widget, unless a fieldset gathers such parts.
    if (!matchesCSS(caption, 'legend') && (captions || [...selectCSS(el, 'label')].some((label) => showsItself(label) && textAsRead(label) && !label.querySelector('[type=radio]')))) break;
    if (isVisible(el)) following.push(el);
    // Text after a plain caption is its value, so stop. After a <label> it may be a hint, so go on.
    if (!matchesCSS(caption, 'label, legend') && textAsRead(el) && !selectDeep(el, 'button, [role=button]').length) break;
  }
  if (following.length === 0) return undefined;
  if (matchesCSS(caption, 'legend') && segmentsOf(/** @type {Element} */ (caption.parentElement))) return caption.parentElement;
  return widgetIn(following);
}

/**
 * Picks the part of a widget that takes input.
 * @param {Element[]} parts
 */
function widgetIn(parts) {
  const counts = (/** @type {Element} */ el) => isVisible(el) && !closestAcross(el, '[role=toolbar], [aria-hidden=true]');
  /** The layout is asked last, since a part may be a long table. @param {Element} part @param {string} css */
  const select = (part, css) => [...(matchesCSS(part, css) ? [part] : []), ...selectDeep(part, css)].filter(counts);
  // An editor comes after its toolbar, which has lists of its own.
  const editors = parts.flatMap((part) => select(part, '[contenteditable]:not([contenteditable=false], [role=spinbutton])')).filter(showsItself);
  const first = parts.find((part) => select(part, `${WIDGET_FIELDS}, ${WIDGET_ROLES}`).length > 0) ?? parts[0];
  if (segmentsOf(first)) return first;
  const [list] = parts.flatMap((part) => select(part, 'select')).filter((el) => el instanceof HTMLSelectElement && isListBox(el));
  if (list && select(first, 'input').some((input) => /^(filter|search)/i.test(attrOf(input, 'placeholder') ?? ''))) return list;
  if (editors.length === 1 && (liesIn(editors[0], first) || select(first, 'button, [role=button]').length > 2)) return editors[0];
  for (const css of ['[role=slider], [type=range]', '[role=combobox], [role=spinbutton]', WIDGET_FIELDS, WIDGET_ROLES]) {
    const found = select(first, css).filter((el) => !matchesCSS(el, WIDGET_WITHOUT_VALUE));
    // A number or a name may have a dropdown before or after it, for its unit or its prefix.
    const typed = boxOf(first).height < BAR_HEIGHT / 2 ? found.filter((el) => matchesCSS(el, 'input:not([readonly])')) : [];
    if (found.length > 0) return found.length === 1 || boxesOf(found[0]) ? found[0] : typed.length === 1 ? typed[0] : undefined;
  }
  if (select(parts[0], '[role=radio], [type=radio], [aria-pressed]').length > 1) return select(first, '[role=radiogroup]')[0] ?? parts[0];
  const opens = (/** @type {Element} */ el) => !matchesCSS(el, 'a, [type=submit]') && (matchesCSS(el, 'button, [tabindex], [onclick]') || styleOf(el).cursor === 'pointer' || widgetIsBox(el));
  const inner = parts.map(withDescendants);
  return (
    inner.flat().find((el) => /\d/.test(ownText(el)) && stepperOf(el) && counts(el)) ??
    inner[0].find((el) => opens(el) && textAsRead(el) && showsItself(el) && counts(el))
  );
}

/** The text in el's own text nodes. @param {Element} el */
function ownText(el) {
  return foldSpace(childNodesOf(el).map((node) => (node instanceof Text ? node.data : '')).join(''));
}

/**
 * Finds the parts of a date that has a field for each.
 * @param {Element} el
 */
function segmentsOf(el) {
  const holder = matchesCSS(el, 'input, select, [role=spinbutton]') && !showsItself(el) ? el.parentElement : el;
  const fields = holder ? selectDeep(holder, 'input, select, [role=spinbutton]').filter(showsItself) : [];
  const segments = Object.entries({ year: /\byear\b|^y{2,4}$/i, month: /\bmonth\b|^mm$/i, day: /\bday\b|^dd$/i }).flatMap(([part, name]) => {
    const named = fields.filter((field) => [nameOf(field), attrOf(field, 'placeholder') ?? '', attrOf(field, 'name') ?? ''].some((text) => name.test(text)));
    return named.length === 1 ? [{ part, field: named[0] }] : [];
  });
  if (segments.length < 3) return undefined;
  segments.sort((a, b) => fields.indexOf(a.field) - fields.indexOf(b.field));
  return segments;
}

/**
 * Finds the buttons that step the number in el up and down.
 * @param {Element} el
 */
function stepperOf(el) {
  if (!/^-?[\d.]+$/.test(el instanceof HTMLInputElement ? el.value : textAsRead(el))) return undefined;
  for (let holder = el.parentElement, depth = 0; holder && depth < 3; holder = holder.parentElement, depth++) {
    const all = selectDrawnOnce(holder, 'button, [role=button]');
    if (all.length > 20) break; // that is a list, and no longer this number's own box
    const buttons = all.filter(isVisible);
    const only = (/** @type {RegExp} */ says) => {
      const named = buttons.filter((button) => says.test(textAsRead(button)) || says.test(nameOf(button)));
      return named.length === 1 ? named[0] : undefined;
    };
    const [up, down] = [only(/^[+＋]$|\b(increase|increment|add|more|plus|up)\b/i), only(/^[-−–]$|\b(decrease|decrement|subtract|less|fewer|minus|down)\b/i)];
    if (up && down) return { up, down };
  }
  return undefined;
}

/** The chips in which a field shows several values: short texts in its box, each with something that removes it. @param {Element} field */
function chipsOf(field) {
  if (!matchesCSS(field, 'input, select, [role=combobox]') || matchesCSS(field, TICKED)) return [];
  // Look only in ancestors that hold no other field, whose chips might be taken for this one's.
  const boxes = selfAndAncestors(field).slice(0, 5);
  const end = boxes.findIndex((box) => matchesCSS(box, 'body, form') || selectDrawn(box, WIDGET_FIELDS).filter(isShown).length > 1);
  for (const box of end < 0 ? boxes : boxes.slice(0, end)) {
    const chipOf = (/** @type {Element} */ remover) => selfAndAncestors(remover, box).find((el) => /[\p{L}\d]/u.test(textAsRead(el)));
    const chips = selectDrawn(box, '*').filter(removesChip).flatMap((remover) => chipOf(remover) ?? []).filter((chip) => !liesIn(field, chip) && !matchesCSS(chip, 'button:not(:has(*))'));
    if (chips.length > 0) return innermostOf([...new Set(chips)]);
  }
  return [];
}

/** @param {Element} field */
function chipTextsOf(field) {
  return chipsOf(field).map((chip) => textAsRead(chip).replace(ORNAMENTS, ''));
}

/** Whether an input is only the spot for typing, in a field that shows its values as chips. @param {Element} input */
function hasChipsInItsBox(input) {
  const box = selfAndAncestors(input, document.body).slice(1, 4).find((above) => /\S/.test(oncePerPass(rawTextOf, above)));
  return !!box && boxOf(box).height <= BAR_HEIGHT && [box, pointParent(box)].some(widgetIsBox) && chipsOf(input).some((chip) => liesIn(chip, box) && !isAbove(boxOf(input), boxOf(chip)));
}

/** @param {Element} el */
function removesChip(el) {
  return /[×✕✖]|remove|delete|close|clear|cancel/i.test(`${ownText(el)} ${nameOf(el)} ${attrOf(el, 'class')}`) && isShown(el);
}

/** Whether el is shown in a box of its own, unlike a styled checkbox or a wrapper without a size. @param {Element} el */
function showsItself(el) {
  if (!isDrawn(el)) return false;
  const { width, height, right } = Element.prototype.getBoundingClientRect.call(el);
  return width > 2 && height > 2 && right + scrollX > 0 && isRendered(el) && isShown(el) && !isTransparent(el) && !isClippedAway(el);
}

/** Whether a click in the middle of el, once it is scrolled to, would reach it. @param {Element} el */
function takesPointer(el) {
  const box = el.getBoundingClientRect();
  if (!isVisible(el) || box.width < 3 || box.height < 3 || box.right + scrollX < 0 || styleOf(el).pointerEvents === 'none') return false;
  const hit = hitAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
  // A hit test works only in the viewport. Outside it, assume that a transparent element takes no clicks.
  return hit ? hitReaches(hit, el) : !isTransparent(el);
}

/** The editor, or its frame, that stands in for a hidden <textarea>. @param {Element} el */
function editorOf(el) {
  const face = el instanceof HTMLTextAreaElement && !showsItself(el) ? widgetFace(el) : el;
  const parts = face === el ? [] : withDescendants(face).filter(showsItself);
  return parts.find((part) => tagOf(part) === 'iframe') ?? parts.find((part) => part instanceof HTMLElement && part.isContentEditable) ?? parts[0];
}

/** The button in a field's box that opens its list or its calendar. @param {Element} el */
function openerOf(el) {
  return selectDeep(widgetFace(el), 'button, [role=button]').findLast((button) => showsItself(button) && !/clear|remove|reset/i.test(nameOf(button)));
}

/** What draws a checkbox that is hidden: its label, or its wrapper. @param {Element} el */
function drawerOf(el) {
  if (!(el instanceof HTMLInputElement)) return undefined;
  const wrapper = el.parentElement;
  const clickable = wrapper && [wrapper, ...wrapper.children].some((part) => part !== el && styleOf(part).cursor === 'pointer');
  const wraps = clickable && !matchesCSS(wrapper, 'body, form') && wrapper.querySelectorAll('input').length === 1;
  // A wrapper with no words is the switch itself, which a person would sooner click.
  const own = wraps && !textAsRead(wrapper) && !el.closest('label') && !wrapper.querySelector('label') ? [wrapper] : [];
  return [...own, ...(el.labels ?? []), ...(wraps ? [wrapper] : [])].find(isVisible);
}

/** The arrow before the name of a node of a tree, if it has one. @param {Element} name or the node itself */
function arrowOfNode(name) {
  const node = closestDrawn(name, '[role=treeitem], [role=row][aria-expanded]');
  if (!node) return undefined;
  const words = new Range();
  const walker = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !/[\p{L}\d]/u.test(walker.currentNode.nodeValue ?? ''));
  words.selectNode(walker.currentNode);
  const { left, top, bottom } = words.getBoundingClientRect();
  const before = withDescendants(node).filter((el) => {
    const box = el.getBoundingClientRect();
    const small = box.width <= 40 && box.right <= left + 1 && box.top < bottom && box.bottom > top;
    return small && showsItself(el) && styleOf(el).cursor === 'pointer' && !closestAcross(el, '[role=checkbox], label');
  });
  return before.find((el) => matchesCSS(el, 'button, svg, :has(svg, i, img, slot)') || ownText(el)) ?? before[0];
}
