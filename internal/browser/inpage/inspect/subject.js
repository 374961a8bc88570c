// Whether an element is in the place that a sentence speaks of.

/**
 * Returns the words that describe the first element, and its position among the texts of its section, form or dialog.
 * @param {Question} q
 * @param {string[]} words
 */
function inspectDescription(q, words) {
  const [el] = probeAll(q);
  if (!el) return null;
  const around = captionWords(captionAround(el));
  const place = closestAcross(parentOf(el), TARGET_PLACES) ?? document.documentElement;
  const texts = drawnTextsOf(place);
  const [own] = drawnTextsOf(el);
  const at = own ? texts.indexOf(own) : texts.findIndex((text) => Node.prototype.compareDocumentPosition.call(el, text) & Node.DOCUMENT_POSITION_FOLLOWING);
  return { by: words.filter((word) => around.includes(word)), at: (at < 0 ? texts.length : at) + 1, of: Math.max(texts.length, 1) };
}

/** Whether the markup calls el, or what holds it, by all of the words. @param {Element | null} el @param {string[]} words */
function isInPlaceCalled(el, words) {
  const names = selfAndAncestors(el, document.body).flatMap((at) => {
    const before = nativeDOM.previousElement.call(at);
    const title = before && matchesCSS(before, 'h2,h3,h4,h5,h6,caption,legend') ? fullText(before) : '';
    return [title, tagOf(at), roleOf(at), testIdOf(at), ...['id', 'class', 'aria-label'].map((name) => attrOf(at, name))];
  });
  const said = captionWords([...names, el && targetPlace(el)].join(' '));
  return words.every((word) => said.includes(word));
}

/**
 * Returns the line that shows text in the place that the words name, or on the whole page if there are no words. It returns '' if
 * the locator is itself in such a place, since a page may have two of one name.
 * @param {Question} q
 * @param {string} text
 * @param {string[]} words
 */
function inspectShownElsewhere(q, text, words) {
  if (words.length && probeAll(q).some((el) => isInPlaceCalled(el, words))) return '';
  const sought = { ...seek(text, 'words'), pattern: readingPattern(text, 'words', '') };
  // A "Delete all" button is no "Delete" button, but a cart that shows "Rake $5" shows "Rake".
  const isThere = (/** @type {Element} */ el) => isInPlaceCalled(readingPattern(text, 'text').test(textAsRead(el)) ? el : pointParent(el), words);
  const shown = holdersUnder(document, sought).find(isThere);
  return shown ? clip(lineWith(shown, sought), 80) : '';
}

/** The last item of each list in the place that has just those words for its title or in its markup. @param {string[]} words */
function lastItemsIn(words) {
  const name = words.join(' ');
  const isMarked = (/** @type {Element} */ el) => attrOf(el, 'aria-label')?.toLowerCase() === name || oncePerPass(marksOf, el).some((mark) => mark.words.join(' ') === name);
  const marked = name ? outermostOf(selectDrawn(document, 'body :has(*)').filter((el) => isMarked(el) && isShown(el))) : [];
  const place = marked.length === 1 || !name ? marked : WORD_FINDERS.section({ kind: 'ui', text: { text: name, reads: 'text' } })(document);
  const isContent = (/** @type {Element} */ el) => !closestDrawn(el, FURNITURE) && (!matchesCSS(el, ROWS) || isDataRow(el)) && drawnTextsOf(el).length > 0 && isShown(el);
  const items = outermostOf(place.flatMap((part) => selectDrawn(part, ITEMS))).filter(isContent);
  return [...new Map(items.map((item) => [pointParent(item), item])).values()];
}

/** @param {Question} _ @param {string[]} words */
function inspectListsIn(_, words) {
  return lastItemsIn(words).length;
}

/**
 * Whether the locator misses the value or section with that name: it finds something else, or a much larger container.
 * @param {Question} q
 * @param {string} name
 * @param {boolean} numeric whether the sentence expects a number. A value of the other sort is not what it means.
 */
function inspectLooksAway(q, name, numeric) {
  const caption = { text: name, reads: 'text' };
  const values = valuesCalled(document, caption).filter((el) => /\d/.test(readingOf(el, { caption })) === numeric);
  const places = values.length === 1 ? values : WORD_FINDERS.section({ kind: 'ui', text: caption })(document);
  // What holds a value may hold its caption and its unit too.
  const isAt = (/** @type {Element} */ el) => places.some((place) => liesIn(el, place) || (liesIn(place, el) && drawnTextsOf(el).length <= places.flatMap(drawnTextsOf).length + 2));
  const isCalledSo = (/** @type {Element} */ el) => drawnTextsOf(el).length < 5 && captionWords(name).every((word) => captionWords(captionAround(el)).includes(word));
  const found = probeAll(q).slice(0, 20);
  return places.length > 0 && found.length > 0 && !found.some((el) => isAt(el) || isCalledSo(el));
}
