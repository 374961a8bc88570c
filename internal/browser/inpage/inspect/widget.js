// What a widget is made of, told by its roles, shapes and places.

const WIDGET_FIELDS = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';
const WIDGET_ROLES = '[role=combobox], [role=slider], [role=spinbutton], [role=textbox], [aria-haspopup]:not([aria-haspopup=false])';
const WIDGET_WITHOUT_VALUE = 'input:is([type=checkbox], [type=radio], [type=submit], [type=button], [type=file])';

/**
 * Returns what a person takes for the field: the box that is drawn around an
 * input, or what stands in for a hidden one.
 * @param {Element} el
 * @returns {Element}
 */
function widgetFace(el) {
  if (!matchesCSS(el, 'input, textarea, select')) {
    // A button that is there only for the keyboard leaves the pointer to what is around it.
    const around = el.parentElement;
    return around && isSeen(around) && matchesCSS(el, 'button[aria-haspopup]') && isRendered(el) && !isSeen(el) && !innerTextOf(el) ? around : el;
  }
  const labels = [...(/** @type {HTMLInputElement} */ (el).labels ?? [])];
  const isCaption = (/** @type {Element} */ other) => matchesCSS(other, 'label, legend') || labels.some((label) => other.contains(label));
  if (!isSeen(el) && isVisible(el) && el instanceof HTMLTextAreaElement) {
    // An editor that draws its own text keeps a speck of a field inside it, for the keyboard.
    let editor = el.parentElement;
    while (editor && !(isSeen(editor) && editor.offsetWidth >= 40)) editor = editor.parentElement;
    if (editor && editor !== document.body && !labels.some((label) => editor.contains(label))) return editor;
  }
  if (!isSeen(el) && attrOf(el, 'role') !== 'combobox') {
    const works = (/** @type {Element} */ other) =>
      matchesCSS(other, '[tabindex]') || withDescendants(other).some((part) => matchesCSS(part, `${WIDGET_FIELDS}, ${WIDGET_ROLES}, [tabindex], button, iframe`));
    const next = el.nextElementSibling;
    const beside = [next, el.previousElementSibling].filter((other) => other && isSeen(other) && !isCaption(other) && !matchesCSS(other, 'button[type=submit]'));
    const standIn = beside.find((other) => other && works(other)) ?? (el instanceof HTMLSelectElement && beside[0]);
    if (standIn && !widgetIsBox(el.parentElement)) return standIn;
  }
  let face = el;
  for (let depth = 0; depth < 5 && !(isSeen(face) && widgetIsBox(face)); depth++) {
    const above = face.parentElement;
    if (!above || matchesCSS(above, 'body, form, fieldset, td, dialog')) break;
    const others = selectCSS(above, WIDGET_FIELDS);
    if ([...others].some((other) => other !== el && isSeen(other) && isSeen(el))) break;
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
  const drawn = (parseFloat(style.borderBottomWidth) > 0 && !style.borderBottomColor.endsWith(', 0)')) || style.boxShadow !== 'none' || (tagOf(el) !== 'input' && !style.backgroundColor.endsWith(', 0)'));
  return drawn && width >= 40 && height >= 16 && (height <= 120 || el instanceof HTMLTextAreaElement) && !el.querySelector('h1, h2, h3, [type=submit]');
}

/**
 * @param {Element} el
 * @param {Element} from
 */
function widgetState(el, from) {
  const face = widgetFace(el);
  const frame = face === el ? undefined : withDescendants(face).find((part) => matchesCSS(part, 'iframe') && isSeen(part));
  const editor = frame ?? (face === el ? undefined : withDescendants(face).find((part) => part instanceof HTMLElement && part.isContentEditable && isSeen(part)));
  const opener = selectDeep(face, 'button, [role=button]').filter(isSeen).filter((button) => !/clear|remove|reset/i.test(nameOf(button))).at(-1);
  return {
    seen: isSeen(el),
    visible: isVisible(el),
    focused: probeFocused() === el,
    face: face === el ? '' : pathBetween(from, editor ?? face),
    framed: !!frame,
    shows: innerTextOf(face),
    opener: opener && pathBetween(from, opener),
    expanded: attrOf(el, 'aria-expanded') === 'true',
    suggests: matchesCSS(el, 'input[list]'),
    placeholder: attrOf(el, 'placeholder') ?? '',
    segments: from === el ? widgetSegments(el) : undefined,
    stepper: from === el ? widgetStepper(el) : undefined,
  };
}

/**
 * Finds the parts of a date that has a field for each.
 * @param {Element} el
 */
function widgetSegments(el) {
  const holder = matchesCSS(el, 'input, select, [role=spinbutton]') && !isSeen(el) ? el.parentElement : el;
  const fields = holder ? selectDeep(holder, 'input, select, [role=spinbutton]').filter(isSeen) : [];
  const segments = Object.entries({ year: /\byear\b|^y{2,4}$/i, month: /\bmonth\b|^mm$/i, day: /\bday\b|^dd$/i }).flatMap(([part, name]) => {
    const named = fields.filter((field) => [nameOf(field), attrOf(field, 'placeholder') ?? '', attrOf(field, 'name') ?? ''].some((text) => name.test(text)));
    return named.length === 1 ? [{ part, field: named[0] }] : [];
  });
  if (segments.length < 3) return undefined;
  segments.sort((a, b) => fields.indexOf(a.field) - fields.indexOf(b.field));
  return segments.map(({ part, field }) => ({
    part,
    path: pathBetween(el, field),
    tag: tagOf(field),
    first: field instanceof HTMLSelectElement ? field.length - 12 : 0,
  }));
}

/**
 * Finds the buttons that step the number in el up and down.
 * @param {Element} el
 */
function widgetStepper(el) {
  if (!/^-?[\d.]+$/.test(el instanceof HTMLInputElement ? el.value : innerTextOf(el))) return undefined;
  for (let holder = el.parentElement, depth = 0; holder && depth < 3; holder = holder.parentElement, depth++) {
    const buttons = selectDeep(holder, 'button, [role=button]').filter(isVisible);
    const only = (/** @type {RegExp} */ says) => {
      const named = buttons.filter((button) => says.test(innerTextOf(button)) || says.test(nameOf(button)));
      return named.length === 1 ? pathBetween(el, named[0]) : '';
    };
    const [up, down] = [only(/^[+＋]$|\b(increase|increment|add|more|plus|up)\b/i), only(/^[-−–]$|\b(decrease|decrement|subtract|less|fewer|minus|down)\b/i)];
    if (up && down) return { up, down };
  }
  return undefined;
}

/**
 * Returns the way from a caption to the widget that it names, whether or not the markup ties the two.
 * @param {Question} q
 * @param {boolean} onlyTied
 */
function inspectCaptioned(q, onlyTied) {
  const text = probeOne(q);
  if (closestAcross(text, 'a, button, option, th, [role=option], [role=combobox], [role=tab], [role=columnheader]')) return null;
  const caption = text.closest('label, legend') ?? text;
  const named = [text, caption].flatMap((el) => (el.id ? visibleUnder([document], `[aria-labelledby~="${CSS.escape(el.id)}"]`) : []));
  const tied = (caption instanceof HTMLLabelElement && (caption.control ?? document.getElementById(caption.htmlFor))) || named.find((outer) => named.every((el) => liesIn(el, outer)));
  const widget = tied ? (matchesCSS(tied, WIDGET_FIELDS) ? tied : (widgetIn([tied]) ?? tied)) : !onlyTied && widgetAfter(caption);
  return widget && !matchesCSS(widget, WIDGET_WITHOUT_VALUE) && isVisible(widgetFace(widget)) ? pathBetween(text, widget) || null : null;
}

/**
 * Returns the way from a group to the one widget in it.
 * @param {Question} q
 */
function inspectWidgetIn(q) {
  const group = probeOne(q);
  const widget = widgetIn([group]);
  return widget && (widgetSegments(widget) || matchesCSS(widget, `${WIDGET_FIELDS}, ${WIDGET_ROLES}`)) ? pathBetween(group, widget) : null;
}

/**
 * Finds the widget in what follows a caption, before the next caption.
 * @param {Element} caption
 */
function widgetAfter(caption) {
  let at = caption;
  for (let depth = 0; depth < 3 && !at.nextElementSibling && at.parentElement && innerTextOf(at.parentElement) === innerTextOf(caption); depth++) at = at.parentElement;
  const following = [];
  for (let el = at.nextElementSibling; el && following.length < 4; el = el.nextElementSibling) {
    const captions = matchesCSS(el, 'label, legend, h1, h2, h3, h4') || (el.localName === at.localName && el.className === at.className && !el.children.length);
    // What has a caption of its own is another widget, unless a fieldset gathers such parts.
    if (!matchesCSS(caption, 'legend') && (captions || [...selectCSS(el, 'label')].some((label) => isSeen(label) && innerTextOf(label) && !label.querySelector('[type=radio]')))) break;
    if (isVisible(el)) following.push(el);
    // Words after a mere caption are its value. After a label they may be a hint.
    if (!matchesCSS(caption, 'label, legend') && innerTextOf(el) && !selectDeep(el, 'button, [role=button]').length) break;
  }
  if (following.length === 0) return undefined;
  if (matchesCSS(caption, 'legend') && widgetSegments(/** @type {Element} */ (caption.parentElement))) return caption.parentElement;
  return widgetIn(following);
}

/**
 * Picks the part of a widget that takes input.
 * @param {Element[]} parts
 */
function widgetIn(parts) {
  const all = parts.flatMap(withDescendants).filter((el) => isVisible(el) && !closestAcross(el, '[role=toolbar], [aria-hidden=true]'));
  // An editor comes after its toolbar, which has lists of its own.
  const editors = all.filter((el) => matchesCSS(el, '[contenteditable]:not([contenteditable=false], [role=spinbutton])') && isSeen(el));
  const first = parts.find((part) => all.some((el) => liesIn(el, part) && matchesCSS(el, `${WIDGET_FIELDS}, ${WIDGET_ROLES}`))) ?? parts[0];
  const own = all.filter((el) => liesIn(el, first));
  if (widgetSegments(first)) return first;
  if (editors.length === 1 && (liesIn(editors[0], first) || own.filter((el) => matchesCSS(el, 'button, [role=button]')).length > 2)) return editors[0];
  for (const css of ['[role=slider], [type=range]', '[role=combobox], [role=spinbutton]', WIDGET_FIELDS, WIDGET_ROLES]) {
    const found = own.filter((el) => matchesCSS(el, css) && !matchesCSS(el, WIDGET_WITHOUT_VALUE));
    if (found.length > 0) return found.length === 1 ? found[0] : undefined;
  }
  if (all.filter((el) => liesIn(el, parts[0]) && matchesCSS(el, '[role=radio], [type=radio], [aria-pressed]')).length > 1) {
    return own.find((el) => attrOf(el, 'role') === 'radiogroup') ?? parts[0];
  }
  const near = all.filter((el) => liesIn(el, parts[0]) && isSeen(el));
  return (
    all.find((el) => ownText(el) && widgetStepper(el)) ??
    near.find((el) => innerTextOf(el) && !matchesCSS(el, 'a, [type=submit]') && (matchesCSS(el, 'button, [tabindex], [onclick]') || styleOf(el).cursor === 'pointer' || widgetIsBox(el)))
  );
}

/**
 * Says where a widget that is no plain field shows its value, or returns null.
 * @param {Question} q
 */
function inspectShownValue(q) {
  const el = probeOne(q);
  if (matchesCSS(el, '[aria-valuenow]:not(input)')) return { attribute: 'aria-valuenow' };
  let face = widgetFace(el);
  // The text of what holds a <select> has all its options.
  if (el instanceof HTMLSelectElement && el.parentElement === face) face = childElementsOf(face).find(isSeen) ?? face;
  const hidden = matchesCSS(el, 'textarea, select') && !isSeen(el) && !controlTakesPointer(el) && face !== el;
  const homemade = matchesCSS(el, 'div, span, button') && styleOf(el).cursor === 'pointer';
  if (!hidden && !homemade && !matchesCSS(el, '[role=combobox]:not(select), [aria-haspopup], input[readonly]')) return null;
  const parts = withDescendants(face).filter((part) => isRendered(part) && ownText(part));
  const isDecoration = (/** @type {Element} */ part) => {
    const outer = closestAcross(part, 'label, legend, i, [aria-hidden=true], [aria-live]');
    return outer && outer !== face && liesIn(outer, face) && (matchesCSS(outer, 'label, legend, [aria-live]') || /icon|symbol/i.test(styleOf(part).fontFamily));
  };
  const field = el instanceof HTMLInputElement && (el.value || parts.every((part) => isDecoration(part) || !/[\p{L}\d]/u.test(ownText(part))));
  return field ? null : { path: face === el ? '' : pathBetween(el, face), besides: [...new Set(parts.filter(isDecoration).map(ownText))] };
}

/**
 * Returns the way from the name of a node of a tree to what opens it, or null if it is no such name.
 * @param {Question} q
 */
function inspectTreeNode(q) {
  const name = probeOne(q);
  const node = closestAcross(name, '[role=treeitem], [role=row][aria-expanded]');
  if (!node || !matchesCSS(node, '[aria-expanded]')) return null;
  const words = new Range();
  const walker = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !/[\p{L}\d]/u.test(walker.currentNode.nodeValue ?? ''));
  words.selectNode(walker.currentNode);
  const { left, top, bottom } = words.getBoundingClientRect();
  const before = withDescendants(node).filter((el) => {
    const box = el.getBoundingClientRect();
    const small = box.width <= 40 && box.right <= left + 1 && box.top < bottom && box.bottom > top;
    return small && isSeen(el) && styleOf(el).cursor === 'pointer' && !closestAcross(el, '[role=checkbox], label');
  });
  const toggle = before.find((el) => matchesCSS(el, 'button, svg, :has(svg, i, img, slot)') || ownText(el)) ?? before[0];
  return toggle ? pathBetween(name, toggle) : '';
}
