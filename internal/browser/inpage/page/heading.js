// The heading that says what a page, or a part of one, is about.

/**
 * The highest headings under root. Those of a page are in its content, so a sidebar's cannot stand in for one that has gone.
 * With no headings, they are the words in the largest letters.
 * @param {SearchRoot} root
 */
function mainHeadingsUnder(root) {
  const all = selectDrawn(root, HEADINGS);
  const isInPlace = root instanceof Element ? () => true : liesInContent;
  for (const fits of [(/** @type {Element} */ el) => !(root instanceof Element) && closestDrawn(el, 'main, [role=main]') && isInPlace(el), isInPlace]) {
    const counts = (/** @type {Element} */ el) => fits(el) && roleOf(el) === 'heading' && !isAriaHidden(el) && isShown(el) && showsAnything(el);
    const highest = highestOf(all, counts);
    if (highest.length === 0) continue;
    // Headings that repeat in cards give way to one above them.
    const above = highest.length > 1 && highest.every(itemAround) ? highestOf(all.slice(0, all.indexOf(highest[0])), counts) : [];
    return above.length > 0 ? above : highest;
  }
  return largestWordsUnder(root, isInPlace);
}

/** Those of the highest level that pass a test. Lower ones are not tested, since a page may have thousands. @param {Element[]} headings @param {(el: Element) => unknown} test */
function highestOf(headings, test) {
  const levels = [...Map.groupBy(headings, levelOfHeading)].sort(([a], [b]) => a - b);
  return levels.values().map(([, some]) => some.filter(test)).find((some) => some.length > 0) ?? [];
}

/** @param {Element} heading */
function levelOfHeading(heading) {
  return Number(ariaState(heading, 'level')) || 2;
}

/** Whether el is outside the page's bars and dialogs. The search for bars is slow, so it is made only if el may be in one. @param {Element} el */
function liesInContent(el) {
  if (closestDrawn(el, `footer, ${DIALOGS}`)) return false;
  const bars = selfAndAncestors(el, document.body).filter((at) => oncePerPass(mayBeBar, at));
  // A page's title may share a line with its tabs.
  if (closestDrawn(el, 'nav')) return tagOf(el) === 'h1' && bars.length === 0;
  return !bars.some((at) => oncePerPass(barsOfPage, document).includes(at));
}

/** @param {Element} el */
function mayBeBar(el) {
  return /side|header|banner|complementary/i.test(`${markupOf(el)} ${attrOf(el, 'role')}`) || looksLikeHeader(el, boxOf(el)) || looksLikeSidebar(el, boxOf(el));
}

function barsOfPage() {
  return [...thingsOfKind(document, 'sidebar'), ...thingsOfKind(document, 'header')];
}

/** The words in the largest letters under root, if they stand out from the rest. @param {SearchRoot} root @param {(el: Element) => boolean} isInPlace */
function largestWordsUnder(root, isInPlace) {
  const size = (/** @type {Element} */ el) => parseFloat(styleOf(el).fontSize);
  const texts = selectDrawn(root, ':not(html, head, head *, svg *)').filter((el) => ownTextRuns(el).some((run) => /\p{L}{2}/u.test(run)) && !isLigature(el) && isShown(el));
  const least = 1.25 * texts.reduce((smallest, el) => Math.min(smallest, size(el)), Infinity);
  const large = texts.filter((el) => size(el) >= Math.max(least, 18) && isInPlace(el));
  const largest = large.reduce((most, el) => Math.max(most, size(el)), 0);
  return large.filter((el) => size(el) === largest);
}
