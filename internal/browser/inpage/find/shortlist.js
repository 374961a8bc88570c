// Rules out most candidates for a name without computing their names.
//
// Usually a name is an element's own text, less what is hidden and with other
// spacing. Then the letters of the name all occur in its textContent, in order.

/** With fewer candidates, computing every name is cheaper. */
const SHORTLIST_FROM = 50;

/** Elements that can add words to an accessible name without having them in a text node. */
const SHORTLIST_SPEAKERS = `input,select,textarea,[alt],[label],[summary],[value],[*|title],[aria-label],[aria-labelledby],
  [aria-owns],[aria-selected],[aria-valuenow],[aria-valuetext]`;

/**
 * Returns the candidates whose name could contain the pattern, and perhaps more.
 * @param {Element[]} candidates
 * @param {TextPattern | undefined} name
 */
function shortlistByName(candidates, name) {
  if (!name || name.regexp || candidates.length < SHORTLIST_FROM || usesShadows()) return candidates;
  const special = oncePerPass(elementsNamedBeyondText, document);
  if (!special) return candidates;
  // The lower case of a sigma depends on its neighbours.
  const letters = [...foldSpaceAndCase(name.text).replace(name.reads ? /[^a-z\d]/g : /[ σς]/g, '')];
  return candidates.filter((el) => {
    if (special.has(el)) return true;
    const text = (nativeDOM.textContent.call(el) ?? '').toLowerCase();
    let at = 0;
    for (const letter of letters) {
      at = text.indexOf(letter, at) + 1;
      if (at === 0) return false;
    }
    return true;
  });
}

/**
 * The elements whose name may not come from their text alone, or null if that cannot be known.
 * @param {Document} doc
 */
function elementsNamedBeyondText(doc) {
  const styled = oncePerPass(elementsWithContentRules, doc);
  if (!styled) return null;
  /** @type {Set<Element>} */
  const special = new Set();
  for (const speakers of [styled, selectCSS(doc, SHORTLIST_SPEAKERS), oncePerPass(indexLabels, doc).keys()]) {
    for (let el of /** @type {Iterable<Element | null>} */ (speakers)) {
      for (; el && !special.has(el); el = parentOf(el)) special.add(el);
    }
  }
  return special;
}
