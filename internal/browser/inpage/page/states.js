// The states that HTML has no attribute for, or none that suits a link, and that each page marks in its own way.

/** For each state, the attributes that say so, and the last words of the classes that do. @type {Record<string, {attributes: string, classes: string}>} */
const STATE_SIGNS = {
  selected: {
    attributes: `[aria-selected=true], [aria-current]:not([aria-current=false]), [aria-pressed=true], [aria-checked=true], :checked, [data-state=active],
      [data-selected=true], [data-selected=""], [data-active=true], [data-active=""]`,
    classes: 'active current selected',
  },
  disabled: {
    attributes: '[disabled], [aria-disabled=true], [data-disabled=true], [data-disabled=""], a.pointer-events-none',
    classes: 'disabled',
  },
};

/** What is shown under root in a state. A sign also counts for the link, or the box, that is the same thing on the screen. @param {SearchRoot} root @param {string} state */
function thingsInState(root, state) {
  const { attributes, classes } = STATE_SIGNS[state];
  const mentions = classes.split(' ').map((word) => `[class*=${word} i]`).join();
  const marked = selectDrawn(document, `:is(${attributes}, ${mentions}):not(html, body)`).filter((el) => matchesCSS(el, attributes) || hasStateClass(el, classes));
  const things = new Set(marked.filter(isShown).flatMap((el) => [el, ...sameThingAs(el)]));
  return inDocumentOrder([...things].filter((el) => isShown(el) && (!(root instanceof Element) || liesIn(pointParent(el), root))));
}

/** Whether a class of el says that it is in a state. A longer one, such as "tab--active", must tell el from its like. @param {Element} el @param {string} words */
function hasStateClass(el, words) {
  const isCommon = (/** @type {string} */ name) => {
    const group = selfAndAncestors(el, document.body).slice(1, 4).map((above) => selectDrawnOnce(above, CSS.escape(tagOf(el)))).find((like) => like.length > 1);
    return !!group && group.every((other) => other.classList.contains(name));
  };
  return [...el.classList].some((name) => {
    const [last, before] = wordsOfMark(name).reverse();
    // These deny the state, or speak of a colour, an animation or another moment.
    if (!/^[\w-]+$/.test(name) || !listHas(words, last ?? '') || listHas('not non no un in text fill stroke border bg enter leave hover when if', before ?? '')) return false;
    return !before || last === 'disabled' || !isCommon(name);
  });
}

/** The small boxes around el and in it that show just its words. A list item is also the line that it begins with. @param {Element} el */
function sameThingAs(el) {
  if (matchesCSS(el, FIELDS) || boxOf(el).height > BAR_HEIGHT && tagOf(el) !== 'li') return [];
  const wordsOf = (/** @type {Element} */ each) => textAsRead(each).replace(/[^\p{L}\d]/gu, '');
  const isAlike = (/** @type {Element} */ inner, /** @type {Element} */ outer) =>
    wordsOf(inner) === wordsOf(outer) && (boxOf(outer).height < 2 * boxOf(inner).height + 20 || (outer === el && styleOf(el).cursor === 'pointer'));
  const holdsNoMore = (/** @type {Element} */ outer) => oncePerPass(rawTextOf, outer).length <= 2 * oncePerPass(rawTextOf, el).length + 100 && outermostOf(selectDrawn(outer, CONTROLS).filter(isShown)).length <= 1;
  const line = tagOf(el) === 'li' ? shownChildrenOf(el).filter((child) => matchesCSS(child, 'a, button')).slice(0, 1) : [];
  const around = selfAndAncestors(el, document.body).slice(1, 3).filter((outer) => holdsNoMore(outer) && isAlike(el, outer));
  return [...line, ...around, ...selectDrawn(el, '*').slice(0, 20).filter((inner) => (wordsOf(el) || selectDrawn(el, CONTROLS).length <= 1) && isAlike(inner, el))];
}
