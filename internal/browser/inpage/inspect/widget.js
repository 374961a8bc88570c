// The parts of a widget, for internal/effect and the built-in resolver.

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

/** @param {Element} el */
function widgetSegments(el) {
  return segmentsOf(el)?.map(({ part, field }) => ({ part, path: pathBetween(el, field), tag: tagOf(field), first: field instanceof HTMLSelectElement ? field.length - 12 : 0 }));
}

/** @param {Element} el */
function widgetStepper(el) {
  const stepper = stepperOf(el);
  return stepper && { up: pathBetween(el, stepper.up), down: pathBetween(el, stepper.down) };
}
