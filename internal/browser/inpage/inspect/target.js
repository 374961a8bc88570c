// Describes the target of an input, so that a later heal can check that it acts on the same element.

/** The parts of a page that a fingerprint may say an element is in. */
const TARGET_PLACES = `dialog,form,fieldset,section,main,nav,aside,header,footer,[role=dialog],[role=alertdialog],
  [role=group],[role=radiogroup],[role=region],[role=search],[role=tabpanel],[role=menu],[role=main],[role=navigation]`;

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
  const submit = form && matchesCSS(el, FIELDS) ? targetSubmitButton(form) : undefined;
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
  const [only, other] = matchesCSS(el, `html,body,${TARGET_PLACES}`) ? [] : selectDeep(el, CONTROLS);
  const alone = only && !other && (!!shadowOf(el) || foldSpace(fullText(el)) === foldSpace(fullText(only)));
  return alone ? only : el;
}

/** @param {Element} el */
function targetFacts(el) {
  const name = targetName(el);
  const isField = matchesCSS(el, FIELDS);
  const kin = matchesCSS(el, CONTROLS)
    ? selectDeep(document, CONTROLS).filter((other) => matchesCSS(other, FIELDS) === isField)
    : selectDeep(document, CSS.escape(tagOf(el)));
  // Step files hold positions that count all that is in the layout, shown or not.
  const counts = (/** @type {Element} */ other) => other === el || !oncePerPass(isVisible, el) || isVisible(other);
  const mayBeTwin = (/** @type {Element} */ other) => other !== el && (matchesCSS(el, CONTROLS) || rawTextOf(other).trim() === oncePerPass(rawTextOf, el).trim());
  const twins = name ? kin.filter((other) => mayBeTwin(other) && targetName(other) === name && counts(other)) : [];
  const item = targetItem(el, twins);
  const home = `${TARGET_PLACES},tr,[role=row],article`;
  const own = closestAcross(el, home);
  const peers = kin.filter((other) => closestAcross(other, home) === own && counts(other));
  const testId = testIdOf(el);
  // A test id that controls with different names share does not identify any one of them.
  const shared = testId && kin.some((other) => testIdOf(other) === testId && targetName(other) !== name);
  const layer = layerOf(el);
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
    item: clip(targetItemWords(item, el), 2000),
    listed: !!closestAcross(el, ITEMS) || (!matchesCSS(item, 'fieldset,dialog') && twins.slice(0, 3).some((twin) => shapeOf(targetItem(twin, [el])) === shapeOf(item))),
    control:
      !!closestAcross(el, `${CONTROLS},label,[role=gridcell]`) ||
      matchesCSS(el, '[onclick],[onclick] > *,[tabindex]:not([tabindex="-1"])') ||
      styleOf(el).cursor === 'pointer',
    entry: isField,
    filled: 'value' in el && !!el.value,
    checked: checkedState(el),
    wanted: matchesCSS(el, ':is(input,select,textarea):invalid,[aria-invalid=true],[aria-required=true]'),
    layer: layer ? `${targetDocument}:${keep(layer)}` : '',
  };
}

/** What holds el and none of its twins: its row, list item or card, or else its layer or the page. @param {Element} el @param {Element[]} twins */
function targetItem(el, twins) {
  const [withTwin, layer] = [withAncestors(twins.flatMap((twin) => pointParent(twin) ?? [])), layerOf(el)];
  const around = selfAndAncestors(el).slice(1);
  const own = around.slice(0, twins.length > 0 ? around.findIndex((at) => withTwin.has(at)) : undefined);
  const isMore = (/** @type {Element} */ at) => drawnTextsOf(at).length > drawnTextsOf(el).length || selectDrawn(at, FIELDS).some((field) => field !== el);
  const item = twins.length > 0 ? own.find((at) => matchesCSS(at, ROWS) || at === layer) : (own.find((at) => matchesCSS(at, ITEMS) && isMore(at)) ?? own.find((at) => at === layer || (isItem(at) && isMore(at))));
  return item ?? own.at(-1) ?? el;
}

/** The words of el's item or, if it has only el's, of its grid line or its neighbour. @param {Element} item @param {Element} el */
function targetItemWords(item, el) {
  const words = leadingWords(item);
  if (words !== leadingWords(el)) return words;
  const line = oncePerPass(linesOfFlatGrid, pointParent(item) ?? item).find((cells) => cells.includes(item));
  const before = nativeDOM.previousElement.call(item);
  return (line ?? (before && !selectCSS(before, CONTROLS).length ? [before, item] : [item])).map(leadingWords).join(' ');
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

/** Whether el could be worked now, after scrolling at most. @param {Element} el */
function targetIsFree(el) {
  if (!isVisible(el) || refusesInput(el) || closestAcross(el, '[inert]')) return false;
  const point = pointOn(el);
  const hit = hitAt(point ?? { x: innerWidth / 2, y: innerHeight / 2 });
  if (!hit) return true;
  return point ? hitReaches(hit, targetWhole(el)) || hitReaches(hit, el) : layerOf(hit) === layerOf(el);
}

/**
 * The ways in which a field shows its value. A dropdown that is not a select keeps it beside its input.
 * @param {Question} q
 * @returns {string[]}
 */
function inspectFieldTexts(q) {
  const el = targetWhole(probeOne(q));
  if (!matchesCSS(el, `${FIELDS},[aria-haspopup]`) || isPasswordField(el)) return [];
  const options = el instanceof HTMLSelectElement ? [...el.selectedOptions].flatMap((option) => [option.label, option.value]) : [];
  // An empty field may be the search box of a dropdown that does not say so.
  const around = el instanceof HTMLInputElement && !el.value ? selfAndAncestors(el).slice(1, 5) : [];
  const widget = around.findLast((above) => !matchesCSS(above, `html,body,${TARGET_PLACES}`) && !selectCSS(above, TARGET_PLACES).length && onlyFieldIn(above) === el);
  const drawn = widget ? readText(widget, (part) => (matchesCSS(part, 'label,[role=listbox]') ? '' : undefined)).split('\n') : [];
  return [...valuesOf(el), ...options, ...drawn, ...chipsOf(el).map(textAsRead)].map((text) => clip(foldSpace(plainText(text)), 200)).filter(Boolean);
}
