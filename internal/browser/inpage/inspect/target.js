// What an input is about to work, told so that a heal can recognise it on another day.

const TARGET_ITEMS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
const TARGET_PLACES = `dialog,form,fieldset,section,main,nav,aside,header,footer,[role=dialog],[role=alertdialog],
  [role=group],[role=radiogroup],[role=region],[role=search],[role=tabpanel],[role=menu],[role=main],[role=navigation]`;
const TARGET_POPUPS = 'dialog,[popover],[role=dialog],[role=alertdialog],[role=menu],[role=listbox]';

/** Tells elements of this document from those of another frame, or of the next page. */
const targetDocument = Math.random().toString(36).slice(2);

/**
 * See the Go type sighting in the gate.
 * @param {Question} q
 * @param {'focus' | 'pointer' | Spot} [where] for the keyboard and the mouse, which have no locator
 */
function inspectTarget(q, where) {
  const found = targetAt(q, where) ?? document.documentElement;
  const el = targetWhole(found);
  const form = targetForm(el);
  const submit = form && matchesCSS(el, TARGET_FIELDS) ? targetSubmitButton(form) : undefined;
  return { ...targetFacts(el), free: targetIsFree(found), submit: submit && targetFacts(submit) };
}

/** @param {Question} q @param {'focus' | 'pointer' | Spot} [where] */
function targetAt(q, where) {
  if (!where) return probeOne(q);
  if (where === 'focus') return probeFocused();
  return where === 'pointer' ? selectDeep(document, ':hover').pop() : hitAt(where);
}

/** The control that el is a part of, labels, or closely wraps; else el. @param {Element} el */
function targetWhole(el) {
  const control = targetControl(el);
  if (control) return control;
  const [only, other] = matchesCSS(el, `html,body,${TARGET_PLACES}`) ? [] : selectDeep(el, TARGET_CONTROLS);
  const alone = only && !other && (!!shadowOf(el) || foldSpace(fullText(el)) === foldSpace(fullText(only)));
  return alone ? only : el;
}

/** @param {Element} el */
function targetFacts(el) {
  const name = targetName(el);
  const isField = matchesCSS(el, TARGET_FIELDS);
  const kin = matchesCSS(el, TARGET_CONTROLS)
    ? selectDeep(document, TARGET_CONTROLS).filter((other) => matchesCSS(other, TARGET_FIELDS) === isField)
    : selectDeep(document, CSS.escape(tagOf(el)));
  const shown = kin.filter((other) => other === el || !isVisible(el) || isVisible(other));
  const twins = name ? shown.filter((other) => other !== el && targetName(other) === name) : [];
  const item = targetItem(el, twins);
  const home = `${TARGET_PLACES},tr,[role=row],article`;
  const peers = shown.filter((other) => closestAcross(other, home) === closestAcross(el, home));
  const testId = testIdOf(el);
  // A test id that differently named controls share tells their kind, not which is which.
  const shared = testId && kin.some((other) => testIdOf(other) === testId && targetName(other) !== name);
  const layer = targetLayer(el);
  return {
    key: `${targetDocument}:${keep(el)}`,
    role: (!isPresentational(roleOf(el)) && roleOf(el) !== 'generic' && roleOf(el)) || tagOf(el),
    name,
    field: clip(targetField(el), 60),
    id: targetId(el),
    testId: shared ? '' : clip(testId, 60),
    to: clip(targetDestination(el), 80),
    place: targetPlace(el),
    at: peers.indexOf(el) + 1,
    of: peers.length,
    twin: twins.length > 0,
    item: item ? clip(targetItemWords(item, el), 2000) : '',
    listed: !!item && (!!closestAcross(el, TARGET_ITEMS) || twins.slice(0, 3).some((twin) => targetIsBuiltLike(item, targetItem(twin, [el])))),
    control:
      !!closestAcross(el, `${TARGET_CONTROLS},label,[role=gridcell]`) ||
      matchesCSS(el, '[onclick],[onclick] > *,[tabindex]:not([tabindex="-1"])') ||
      styleOf(el).cursor === 'pointer',
    entry: isField,
    filled: 'value' in el && !!el.value,
    checked: checkedState(el),
    wanted: matchesCSS(el, ':is(input,select,textarea):invalid,[aria-invalid=true],[aria-required=true]'),
    layer: layer ? `${targetDocument}:${keep(layer)}` : '',
  };
}

/** The text of el, with a space wherever an element begins or ends. @param {Node} node @returns {string} */
function targetWords(node) {
  if (node instanceof Text) return foldSpace(node.data);
  if (!(node instanceof Element) || holdsNoText(node)) return '';
  const value = node instanceof HTMLInputElement && node.type === 'text' && !isPasswordField(node) ? node.value : '';
  return foldSpace([value, ...drawnChildrenOf(node).map(targetWords)].join(' '));
}

/** The row, list item or card that el belongs to. @param {Element} el @param {Element[]} twins */
function targetItem(el, twins) {
  if (!twins.length) {
    const item = closestAcross(parentOf(el), TARGET_ITEMS);
    if (item && targetWords(item) !== targetWords(el)) return item;
  }
  const withTwin = new Set(twins.flatMap((twin) => selfAndAncestors(parentOf(twin))));
  let item = el;
  for (let at = parentOf(el); at && !withTwin.has(at); at = parentOf(at)) {
    item = at;
    if (matchesCSS(at, 'tr,[role=row]') || at === targetLayer(el) || (!twins.length && targetIsOneOfSeveral(at))) break;
  }
  return item;
}

/** In a flat grid, what an item is about stands just before it. @param {Element} item @param {Element} el */
function targetItemWords(item, el) {
  const words = targetWords(item);
  const before = words === targetWords(el) && nativeDOM.previousElement.call(item);
  return before && !selectCSS(before, TARGET_CONTROLS).length ? `${targetWords(before)} ${words}` : words;
}

/** Whether el is built like a neighbour, as cards are. @param {Element} el */
function targetIsOneOfSeveral(el) {
  if (!attrOf(el, 'class') && listHas('div span', tagOf(el))) return false;
  const neighbours = [nativeDOM.previousElement.call(el), nativeDOM.nextElement.call(el)];
  return neighbours.some((other) => other && targetIsBuiltLike(el, other));
}

/** A card's first class says what it is, and the others what state it is in. @param {Element} a @param {Element} b */
function targetIsBuiltLike(a, b) {
  const [kindA, kindB] = [a, b].map((el) => `${tagOf(el)} ${writtenRole(el)} ${attrOf(el, 'class')?.split(' ')[0]}`);
  return kindA === kindB && !matchesCSS(a, 'fieldset,dialog');
}

/** An id is kept only if it reads as words, which a generated one does not. @param {Element} el */
function targetId(el) {
  const id = attrOf(el, 'id') ?? '';
  const words = id.split(/[-_]+|(?=[A-Z][a-z])/);
  return looksHandWritten(id) && words.every((word) => /^[a-z]{2,3}$|^(?=.*[aeiouy])[A-Za-z][a-z]+$/.test(word)) ? id : '';
}

/** @param {Element} el */
function targetForm(el) {
  return el instanceof HTMLInputElement || el instanceof HTMLButtonElement ? el.form : null;
}

/** @param {Element} el */
function targetSubmits(el) {
  return (el instanceof HTMLInputElement || el instanceof HTMLButtonElement) && listHas('submit image', el.type);
}

/** The button that Enter presses. @param {HTMLFormElement} form */
function targetSubmitButton(form) {
  return [...selectCSS(treeOf(form), 'button,input')].find((el) => targetSubmits(el) && targetForm(el) === form);
}

/** Where a link leads or a button sends its form, without the app's origin. @param {Element} el */
function targetDestination(el) {
  const form = targetSubmits(el) && targetForm(el);
  const written = form ? (attrOf(el, 'formaction') ?? attrOf(form, 'action')) : tagOf(el) === 'a' && attrOf(el, 'href');
  const url = written && written !== '#' && URL.parse(written, document.baseURI);
  if (!url || !url.protocol.startsWith('http')) return '';
  if (written.startsWith('#')) return written;
  return (url.host === location.host ? '' : url.hostname) + url.pathname + url.search + url.hash;
}

/** The nearest part of the page that has a name, such as `dialog Coupon`, or else the kind of the nearest. @param {Element} el */
function targetPlace(el) {
  let nearest = '';
  for (let at = closestAcross(el, TARGET_PLACES); at; at = closestAcross(parentOf(at), TARGET_PLACES)) {
    const kind = writtenRole(at) || tagOf(at);
    // The heading of the page, or of its header, says nothing about where on the page el is.
    const titles = listHas('main header footer nav', kind) ? [] : [...selectCSS(at, 'h1,h2,h3,h4,h5,h6')];
    const title = titles.find((heading) => closestAcross(heading, TARGET_PLACES.replace('header,', '')) === at);
    const name = nameIfShown(at, true) || (title ? foldSpace(fullText(title)) : '');
    if (name) return `${kind} ${clip(name, 40)}`;
    if (!nearest || listHas('dialog alertdialog', kind)) nearest = kind;
  }
  return nearest;
}

/** The dialog, menu or banner that lies over the page and holds el. @param {Element} el */
function targetLayer(el) {
  for (let at = /** @type {Element | null | undefined} */ (el); at && tagOf(at) !== 'body'; at = pointParent(at)) {
    if (matchesCSS(at, TARGET_POPUPS)) return at;
    if (matchesCSS(at, 'header,nav,main,[role=banner],[role=navigation]')) return null;
    if (styleOf(at).position === 'fixed' && !selectCSS(at, 'header,nav,main').length) return at;
  }
  return null;
}

/** Whether el could be worked now, after scrolling at most. @param {Element} el */
function targetIsFree(el) {
  if (!isVisible(el) || isDisabled(probeControl(el)) || closestAcross(el, '[inert]')) return false;
  const point = pointOn(el);
  const hit = hitAt(point ?? { x: innerWidth / 2, y: innerHeight / 2 });
  if (!hit) return true;
  return point ? hitReaches(hit, targetWhole(el)) || hitReaches(hit, el) : targetLayer(hit) === targetLayer(el);
}

/**
 * The ways in which a field shows its value. A dropdown that is not a select keeps it beside its input.
 * @param {Question} q
 * @returns {string[]}
 */
function inspectFieldTexts(q) {
  const el = targetWhole(probeOne(q));
  if (!matchesCSS(el, `${TARGET_FIELDS},[aria-haspopup]`) || isPasswordField(el)) return [];
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].flatMap((option) => [option.label, option.value]);
  const texts = ['value' in el ? String(el.value) : '', attrOf(el, 'aria-valuetext') ?? '', attrOf(el, 'aria-valuenow') ?? ''];
  let widget = el;
  // A plain field that holds something holds its value; only an empty one may be a widget's search box.
  for (let up = 0; up < 4 && !texts[0]; up++) {
    const above = parentOf(widget);
    if (!above || matchesCSS(above, `body,${TARGET_PLACES}`) || selectDeep(above, TARGET_FIELDS).filter(isVisible).length > 1) break;
    widget = above;
  }
  const shown = [widget, ...selectDeep(widget, '*')].filter((each) => isVisible(each) && !closestAcross(each, '[role=listbox],label'));
  return [...texts, ...shown.flatMap(ownTextRuns)].map((text) => clip(foldSpace(text), 200)).filter(Boolean);
}
