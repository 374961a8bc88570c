// The names that an element has from elsewhere: from a caption, a header or a heading, and from its markup.

/** Collects the "hearsay": the names that elements get from captions, headers and headings. @returns {Hearsay} */
function gatherHearsay() {
  /** @type {Hearsay} */
  const hearsay = { names: new Map(), kinds: new Map(), twins: new Map() };
  /** @param {Element | null | undefined} el @param {string} text @param {string} source */
  const call = (el, text, source) => el && text && hearsay.names.set(el, [...(hearsay.names.get(el) ?? []), { text: foldSpace(text), source }]);
  for (const el of selectDrawn(document, 'body *').filter(mayBeCaption)) {
    const text = textAsRead(el);
    call(controlOfLabel(el) ?? nextIf(closestDrawn(el, 'dt'), 'dd') ?? nextIf(closestDrawn(el, 'th:not(thead *)'), 'td'), text, 'term');
    call(neighbourOf(el), text, 'neighbour');
    const field = !closestDrawn(el, CELLS) || closestDrawn(el, 'form') ? fieldOfCaption(el) : fieldOfRow(el);
    if (field && (matchesCSS(field, `${FIELDS}, ${WIDGET_ROLES}`) || !closestDrawn(el, HEADINGS))) call(field, liesIn(field, el) ? (ownTextRuns(el).find((run) => /\p{L}/u.test(run)) ?? text) : text, 'caption');
  }
  for (const row of rowsUnder(document).filter((each) => isDataRow(each) && isShown(each))) {
    oncePerPass(headersOf, tableOf(row)).forEach((headers, at) => oncePerPass(namesOfColumn, headers).forEach((name) => call(cellAt(row, at), name, 'column')));
  }
  for (const table of selectDrawn(document, TABLES)) { // a table that scrolls may keep its headers in another
    const [head] = gridOf(table).head;
    for (const part of head && tableOf(head) !== table ? [table, tableOf(head)] : []) hearsay.twins.set(part, `table ${keep(table)}`);
  }
  for (const title of selectDrawn(document, TITLES).filter(isShown)) {
    for (const part of sectionOf(title)) {
      call(part, textAsRead(title), 'heading');
      if (!hearsay.twins.has(part)) hearsay.twins.set(part, `section ${keep(title)}`);
    }
  }
  for (const list of selectDrawn(document, '[aria-expanded=true] + *').filter(isFloatingList)) {
    const opener = expandedOpenerOf(list);
    call(list, opener ? textAsRead(opener) : '', 'heading');
  }
  /** @param {Element} el @param {string[]} kinds */
  const count = (el, ...kinds) => hearsay.kinds.set(el, [...(hearsay.kinds.get(el) ?? []), ...kinds]);
  for (const kind of Object.keys({ ...KINDS, ...STATE_SIGNS }).filter((each) => each !== 'main heading' && each !== 'table')) { // only checks ask for the first
    for (const el of thingsOfKind(document, kind)) count(el, `any ${kind}`);
  }
  for (const table of drawnTables()) count(table, 'table', 'any table');
  for (const [row, { head, cells }] of drawnRows()) {
    count(row, 'row', 'drawn');
    for (const cell of cells) count(cell, row === head ? 'columnheader' : 'cell');
  }
  for (const [el, kinds] of hearsay.kinds) if (kinds.includes('any dialog') && blocksThePage(el)) kinds.push('modal');
  return hearsay;
}

/** @param {Element} el */
function mayBeCaption(el) {
  if (holdsNoText(el) || !ownTextRuns(el).some((run) => /\p{L}/u.test(run))) return false;
  const words = matchesCSS(el, ':has(> select)') ? ownText(el) : oncePerPass(rawTextOf, el).trim();
  return words.length <= SHORT_TEXT && isShown(el) && !selfAndAncestors(el, document.body).slice(0, 3).some((at) => isOneOfTabs(at) && textAsRead(at) === textAsRead(el));
}

/** Whether el and the next element are alike, and each takes a click of its own. @param {Element} el */
function isOneOfTabs(el) {
  const [next, parent] = [nativeDOM.nextElement.call(el), pointParent(el)];
  const takesClicks = (/** @type {Element | null} */ each) => !!each && styleOf(each).cursor === 'pointer';
  return takesClicks(el) && !takesClicks(parent) && takesClicks(next) && !!next && shapeOf(next) === shapeOf(el);
}

/** Whether a dialog keeps the pointer from the rest of the page, by its markup or by a backdrop. @param {Element} dialog */
function blocksThePage(dialog) {
  if (matchesCSS(dialog, ':modal, [aria-modal=true]') || selectDrawn(dialog, ':modal, [aria-modal=true]').length > 0) return true;
  const corners = [hitAt({ x: 2, y: 2 }), hitAt({ x: 2, y: innerHeight - 2 })];
  return corners[0] === corners[1] && !!corners[0] && !!layerOf(corners[0]) && corners[0].getBoundingClientRect().width > innerWidth * 0.9;
}

/** What el's markup calls it. @param {Element} el @returns {GivenName[]} */
function markNamesOf(el) {
  const isClass = (/** @type {string} */ css) => !/^(#|\[(?!class))/.test(css);
  const marks = oncePerPass(marksOf, el).filter(({ words, css }) => words.length > 0 && !(css[0] === '.' && INCIDENTAL_CLASS.test(css.slice(1))));
  const names = marks.slice(0, 12).map(({ words, css }) => ({ text: words.join(' '), source: isClass(css) ? 'class' : 'id', css }));
  const type = matchesCSS(el, 'input:is([type=email],[type=password],[type=search],[type=date],[type=tel],[type=url],[type=file])') && attrOf(el, 'type');
  return type ? [...names, { text: type, source: 'class', css: `input[type=${type}]` }] : names;
}

/** A selector for el, by one for a part of it. @param {Element} el @param {Element} part @param {string} css */
function cssByPart(el, part, css) {
  return part === el ? css : `${CSS.escape(tagOf(el))}:has(${css})`;
}

/** The name of the icon that a control holds, if it has one. @param {Element} el @returns {GivenName[]} */
function nameOfIconIn(el) {
  const icon = iconOf(el);
  return icon ? [{ text: wordsOfMark(icon.name).join(' '), source: 'icon', css: icon.css && cssByPart(el, icon.part, icon.css) }] : [];
}

/** The names of an icon-only control, from its glyph, attributes and markup. @param {Element} el @returns {GivenName[]} */
function iconNamesOf(el) {
  const parts = selectDrawn(el, '*').slice(0, 12).filter((part) => part instanceof SVGElement || isDrawn(part) || !isDrawn(el));
  const names = [
    ...nameOfIconIn(el),
    { text: shapeNameOf(el) },
    { text: GLYPHS[foldSpace(textAsRead(el) || fullText(el))] ?? '' },
    ...parts.map((part) => ({ text: tagOf(part) === 'title' || isLigature(part) ? fullText(part) : (attrOf(part, 'aria-label') ?? attrOf(part, 'alt') ?? attrOf(part, 'title') ?? pictureNameOf(part)) })),
    ...parts.flatMap((part) => markNamesOf(part).map(({ text, css = '' }) => ({ text, css: cssByPart(el, part, css) }))),
  ];
  const worded = names.map((name) => ({ ...name, text: wordsOfMark(name.text).join(' '), source: 'icon' }));
  return worded.filter((name, i) => name.text && worded.findIndex(({ text }) => text === name.text) === i).slice(0, 8);
}
