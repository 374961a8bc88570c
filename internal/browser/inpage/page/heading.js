// The heading that says what a page, or a part of one, is about.

/**
 * The highest headings under root. Those of a page are in its content if it has any there, and not in a bar or a dialog.
 * With no headings, they are the words in the largest letters.
 * @param {SearchRoot} root
 */
function mainHeadingsUnder(root) {
  let headings = selectDrawn(root, HEADINGS).filter((el) => roleOf(el) === 'heading' && !isAriaHidden(el) && isShown(el) && showsAnything(el));
  if (headings.length === 0) return largestWordsUnder(root);
  /** @param {(el: Element) => unknown} test */
  const prefer = (test) => (headings = headings.length > 1 && headings.some(test) ? headings.filter(test) : headings);
  if (!(root instanceof Element)) {
    prefer((el) => !closestDrawn(el, `nav, footer, ${DIALOGS}`));
    prefer((el) => closestDrawn(el, 'main, [role=main]'));
    prefer((el) => !liesInBar(el));
  }
  const highest = highestOf(headings);
  const areOfCards = highest.length > 1 && highest[0] !== headings[0] && highest.every(itemAround);
  return areOfCards ? highestOf(headings.slice(0, headings.indexOf(highest[0]))) : highest;
}

/** @param {Element[]} headings */
function highestOf(headings) {
  const top = headings.reduce((least, el) => Math.min(least, levelOfHeading(el)), Infinity);
  return headings.filter((el) => levelOfHeading(el) === top);
}

/** @param {Element} heading */
function levelOfHeading(heading) {
  return Number(ariaState(heading, 'level')) || 2;
}

/** Whether el is in the page's top bar or in a sidebar. @param {Element} el */
function liesInBar(el) {
  return oncePerPass(barsOfPage, document).some((bar) => liesIn(el, bar));
}

function barsOfPage() {
  return [...thingsOfKind(document, 'sidebar'), ...thingsOfKind(document, 'header')];
}

/** The words in the largest letters under root, outside the page's bars, if they stand out from the rest. @param {SearchRoot} root */
function largestWordsUnder(root) {
  const size = (/** @type {Element} */ el) => parseFloat(styleOf(el).fontSize);
  const texts = selectDrawn(root, ':not(html, head, head *, svg *)').filter((el) => ownTextRuns(el).some((run) => /\p{L}{2}/u.test(run)) && !isLigature(el) && isShown(el));
  const least = 1.25 * texts.reduce((smallest, el) => Math.min(smallest, size(el)), Infinity);
  const large = texts.filter((el) => size(el) >= Math.max(least, 18) && !liesInBar(el));
  const largest = large.reduce((most, el) => Math.max(most, size(el)), 0);
  return large.filter((el) => size(el) === largest);
}
