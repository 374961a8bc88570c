// The page model for ranking: every element that a sentence could name, with all that it is called.
// Unlike the outline, it keeps the boxes that only hold things together. Package internal/page says what each field means.

/** Elements that are listed even when hidden, since they show how the page marks up their kind. */
const TELLS_WHEN_HIDDEN = `${CONTROLS},${POPUPS},${TABLES},${ITEMS},${HEADINGS},ul,ol,form,[role],[id]`;
const MOST_HIDDEN = 400;
/** Of a drawing, only this many labels are listed. */
const MOST_LABELS = 300;
/** A box with more text than this is known by its parts. */
const SHORT_TEXT = 120;
/** The signs that stand for a word. */
const GLYPHS = /** @type {Record<string, string>} */ ({
  '×': 'close', '✕': 'close', '✖': 'close', '☰': 'menu', '⚙': 'settings', '+': 'plus', '−': 'minus', '⋮': 'more', '⋯': 'more', '…': 'more', '✎': 'edit', '🗑': 'trash', '★': 'star', '☆': 'star',
});

/** @typedef {{text: string, source: string, css?: string}} GivenName */
/** @typedef {{role: string, key?: number, depth?: number, control?: boolean, text?: string, value?: string, names?: GivenName[], kinds?: string[], states?: Record<string, string>}} Thing */

/**
 * What other elements say about each element.
 * @typedef {object} Hearsay
 * @property {Map<Element, GivenName[]>} names
 * @property {Map<Element, string[]>} kinds
 * @property {Map<Element, string>} twins
 */

/** The nodes of this document, in reading order. */
function inspectThings() {
  const hearsay = gatherHearsay();
  const context = outlineContext(new Map());
  let hiddenLeft = MOST_HIDDEN;
  /** @type {Thing[]} */
  const things = [{ role: 'document', text: nodeText(maskSecrets(Reflect.get(Document.prototype, 'title', document))) }];

  /** @param {Element} el @param {number} depth @param {Element | null} pressed the control that el lies in */
  const visit = (el, depth, pressed) => {
    if (isNeverShown(el) || tagOf(el) === 'head' || context.passed.laterBoxes.has(el) || partsOfRow(el)[0] !== el) return;
    const shown = countsAsThere(el);
    if (!shown && hiddenLeft <= 0 && !isDrawn(el) && !hiddenUploads(el).length) return;
    const children = tagOf(el) === 'svg' ? labelledPartsOf(el) : listHas('select textarea', tagOf(el)) || el instanceof SVGElement ? [] : partsOfRow(el).flatMap(drawnChildrenOf).filter((child) => child instanceof Element);
    const thing = shown || matchesCSS(el, TELLS_WHEN_HIDDEN) ? thingOf(el, shown, pressed, hearsay, context) : null;
    const onlyWraps = thing?.role === 'box' && children.length < 2 && !thing.names && !thing.kinds;
    if (thing && !onlyWraps) {
      things.push({ ...thing, depth });
      if (!shown) hiddenLeft--;
    }
    for (const child of children) visit(child, thing && !onlyWraps ? depth + 1 : depth, thing?.control ? el : pressed);
  };
  for (const el of document.body ? drawnChildrenOf(document.body) : []) if (el instanceof Element) visit(el, 1, null);
  return things;
}

/** The labels of a drawing. One that lets the pointer through stands for the group of shapes that it is written on. @param {Element} drawing */
function labelledPartsOf(drawing) {
  const isShapeOf = (/** @type {Element} */ group) => selectDrawn(group, 'rect, circle, ellipse, path, polygon').length > 0;
  return [...new Set(selectDrawn(drawing, 'text').slice(0, MOST_LABELS).map((label) => {
    const group = styleOf(label).pointerEvents === 'none' && selfAndAncestors(label, drawing).slice(1, 3).find(isShapeOf);
    return group && textAsRead(group) === textAsRead(label) ? group : label;
  }))];
}

/** Whether a person sees el, or sees where it would be: a value that is still empty, a field behind its widget. @param {Element} el */
function countsAsThere(el) {
  if (isShown(el) || (matchesCSS(el, 'button[aria-haspopup]') && widgetFace(el) !== el)) return true;
  return matchesCSS(el, 'input, select, textarea') ? isDrawnByItsFace(el) || inspectedStandIn(el) : matchesCSS(el, 'dd, output, td, ul, ol') && isEmptyAndInSight(el);
}

/** Whether a widget draws a <select> or <textarea> in its place. @param {Element} el */
function inspectedStandIn(el) {
  return matchesCSS(el, 'select, textarea') && !showsItself(el) && !takesPointer(el) && widgetFace(el) !== el && isShown(widgetFace(el));
}

/** @param {Element} el @param {boolean} shown @param {Element | null} pressed @param {Hearsay} hearsay @param {OutlineContext} context @returns {Thing & object} */
function thingOf(el, shown, pressed, hearsay, context) {
  const tag = tagOf(el);
  const written = listHas(SILENT_ROLES, roleOf(el)) || isItemByMarkupOnly(el) ? '' : roleOf(el);
  const runs = isLigature(el) ? [] : ownTextRuns(el).map(foldSpace).filter((run) => !onlyGlyphs(run));
  const native = matchesCSS(el, CONTROLS);
  const clickable = shown && !(native && written) && !isEditingHost(el) && takesClicksUnmarked(el, pressed, context);
  const role = written || (listHas('iframe frame', tag) ? 'iframe' : isEditingHost(el) ? 'editable' : clickable ? 'clickable' : runs.length ? 'text' : 'box');
  const control = native || clickable;
  const isField = matchesCSS(el, FIELDS);
  const speaks = !isField && (runs.length > 0 || control || oncePerPass(rawTextOf, el).length <= SHORT_TEXT * 8);
  const said = !speaks ? '' : shown ? textAsRead(el) : foldSpace(fullText(el));
  const text = runs.length || control || said.length <= SHORT_TEXT ? said : '';
  // The name of a row or a cell only repeats its content.
  const isNamed = written && (!listHas('row cell gridcell', written) || matchesCSS(el, '[aria-label],[aria-labelledby]'));
  const name = isNamed ? nameIfShown(el, !shown || isAriaHidden(el)) : '';
  const node = outlineNode(role, el, { name: onlyGlyphs(name) ? '' : name, text: text || ' ', control, clickable });
  if (isField) for (const box of boxesOfOneField(el)?.slice(1) ?? []) context.passed.laterBoxes.add(box);

  const names = [
    ...namesOfNode(node),
    ...(runs.length > 1 || runs[0] !== text ? runs.slice(0, 4).map((run) => ({ text: run, source: 'text' })) : []),
    ...(hearsay.names.get(el) ?? []),
    ...(el instanceof HTMLSelectElement ? [...el.options].slice(0, 300).map((option) => ({ text: foldSpace(option.label), source: 'option' })) : []),
    ...(control && !isField && !/\p{L}{2}/u.test(text) ? iconNamesOf(el) : shown && native && !isField && el.firstElementChild && text.length <= 20 ? nameOfIconIn(el) : []),
    ...markNamesOf(el),
  ].map((each) => ({ ...each, text: clip(maskSecrets(each.text), NAME_LIMIT) }));
  const kinds = [...(hearsay.kinds.get(el) ?? []), ...ownKindsOf(el, shown)];
  if (shown && control && text && !isField && !toggleOf(el) && isOpen(el) === false) kinds.push('folded');
  const states = { ...(shown ? statesOfNode(node) : { hidden: 'true' }), ...(shown && pressed && runs.length && piecesAsRead(pressed).includes(text) && { 'in control': 'true' }) };
  if (el instanceof HTMLInputElement && listHas('date time datetime-local month week color', el.type)) Object.assign(states, { type: el.type });
  if (markedElements.has(el)) Object.assign(states, { marked: 'true' });
  return {
    key: keep(el),
    role,
    control: control || undefined,
    text: nodeText(maskSecrets(text)),
    value: isField && shown ? nodeText(maskSecrets(valueOfNode(node) ?? '')) : undefined,
    names: names.length ? names : undefined,
    kinds: kinds.length ? kinds : undefined,
    states: Object.keys(states).length ? states : undefined,
    ...{ tag, box: shown ? boxOnPage(el) : undefined, twin: hearsay.twins.get(el) ?? whatItDoes(el) },
  };
}

/** Whether el takes clicks, though no role says so. @param {Element} el @param {Element | null} pressed @param {OutlineContext} context */
function takesClicksUnmarked(el, pressed, context) {
  const [own, around] = [el, pointParent(el)].map((each) => !!each && styleOf(each).cursor === 'pointer');
  const hinted = own && !around;
  if (tagOf(el) === 'a' && selfAndAncestors(el).slice(1, 4).some((list) => oncePerPass(isFloatingList, list))) return true; // its menu listens for it
  if (tagOf(el) === 'a' && !el.id && !fullText(el).trim() && showsIcon(el)) return true; // an icon in a link that has no address
  if (!hinted && !context.listening.has(el) && !matchesCSS(el, 'label,summary,[tabindex],[onclick],[ondblclick],[oncontextmenu],[draggable=true]')) return false;
  if (!hinted && !matchesCSS(el, ITEMS) && oncePerPass(rawTextOf, el).length > SHORT_TEXT * 8) return false;
  // A row that takes clicks may still have icons with clicks of their own.
  const inner = { ...context, pointer: around, inControl: !!pressed && matchesCSS(pressed, CONTROLS), passed: { laterBoxes: new Set() } };
  return invitesClicks(el, own, inner, outlineChildren(el, { ...inner, pointer: own }));
}

/** @type {Record<string, string>} The kinds that markup alone tells. */
const KINDS_BY_MARKUP = {
  field: FIELDS,
  file: 'input[type=file]',
  password: 'input[type=password]',
  submit: 'input:is([type=submit],[type=image]),form button:not([type=button],[type=reset]),button[form]:not([type=button],[type=reset])',
  opener: '[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded]:not([aria-controls])',
  'list opener': '[aria-haspopup=listbox]',
  toggle: 'summary,[aria-expanded]',
  percent: '[type=range][max="100"],[role=slider][aria-valuemax="100"]',
  selectable: '[aria-selected]',
  'spanning cell': '[rowspan]:not([rowspan="1"]),[aria-rowspan]:not([aria-rowspan="1"])',
};

/** @param {Element} el @param {boolean} shown */
function ownKindsOf(el, shown) {
  const kinds = Object.keys(KINDS_BY_MARKUP).filter((kind) => matchesCSS(el, KINDS_BY_MARKUP[kind]));
  if (el instanceof HTMLLabelElement && el.control && matchesCSS(el.control, TICKED)) kinds.push('box label');
  if (!shown) return kinds;
  if ((roleOf(el) === 'row' && !isItemByMarkupOnly(el)) || drawnRowOf(el)) kinds.push(...(isDataRow(el) ? ['data row'] : []));
  else if (isItem(el) && !closestDrawn(pointParent(el), HEADINGS) && !oncePerPass(drawnCells, document).has(el)) kinds.push('item');
  if (el.childElementCount > 3 && linesOfFlatGrid(el).length > 0) kinds.push('rowless table');
  if (tagOf(el) === 'div' && childElementsOf(el).length > 1 && isFramed(el)) kinds.push('framed');
  if (/(^|[\s;])(max-)?width: *[\d.]+%/.test(attrOf(el, 'style') ?? '') && boxOf(el).height <= 30 && !fullText(el).trim() && isOpaque(el)) kinds.push('gauge');
  if (isFloatingList(el)) kinds.push('floating list');
  if (drawsOnlyRowsInView(el)) kinds.push('virtual list');
  if (inspectedStandIn(el)) kinds.push('stood in for');
  return kinds;
}

/** A key shared by controls with the same effect: links to one address, the parts of one dropdown, or buttons that close one dialog or submit the same form values. @param {Element} el */
function whatItDoes(el) {
  const closes = matchesCSS(el, 'button') && /^close$/i.test(attrOf(el, 'aria-label') ?? foldSpace(fullText(el))) && closestDrawn(el, `${DIALOGS}, ${ITEMS}, [role=alert], [role=tab]`);
  if (closes && matchesCSS(closes, DIALOGS)) return `dialog ${keep(closes)}`;
  const dropdown = matchesCSS(el, 'input, select') && closestDrawn(pointParent(el), '[role=combobox]');
  if (dropdown) return `dropdown ${keep(dropdown)}`;
  if (el instanceof HTMLAnchorElement) {
    const leadsNowhere = /^(#|javascript:|$)(?!\/)/.test(attrOf(el, 'href') ?? '') && el.hash !== `#${encodeURIComponent(foldSpace(fullText(el)))}`;
    return leadsNowhere || matchesCSS(el, '[onclick]') ? undefined : `link ${numberOfText(el.href)}`;
  }
  const form = matchesCSS(el, KINDS_BY_MARKUP.submit) && /** @type {HTMLButtonElement} */ (el).form;
  // The buttons of a form's rows may each have a handler of their own.
  if (!form || selfAndAncestors(el, form).some((at) => matchesCSS(at, `${ITEMS},fieldset`)) || !matchesCSS(el, '[type=submit]')) return undefined;
  return `form ${keep(form)} ${numberOfText(['name', 'value', 'formaction', 'onclick'].map((name) => attrOf(el, name)).join())}`;
}

/** Numbers each distinct text, so that an address with a token is not sent out. @param {string} text */
function numberOfText(text) {
  const numbers = oncePerPass(newNumbering, document);
  if (!numbers.has(text)) numbers.set(text, numbers.size);
  return numbers.get(text);
}

/** @returns {Map<string, number>} */
function newNumbering() {
  return new Map();
}
