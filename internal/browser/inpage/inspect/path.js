// Selectors that lead from one element to another, so that code can reach the
// parts of a widget from the one part that has a name.

/**
 * Returns the selector that leads from one element to another, or '' if none does.
 * @param {Element} from
 * @param {Element} to
 */
function pathBetween(from, to) {
  const steps = [];
  let at = from;
  while (at.parentElement && !liesIn(to, at) && (at.parentElement === to || !liesIn(to, at.parentElement))) {
    steps.push('..');
    at = at.parentElement;
  }
  if (!liesIn(to, at)) {
    // Rows come and go, so a neighbour is counted from the element and not from the top.
    const siblings = childElementsOf(/** @type {Element} */ (at.parentNode));
    const sibling = siblings.find((el) => liesIn(to, el));
    if (!sibling) return '';
    const [i, j] = [siblings.indexOf(at), siblings.indexOf(sibling)];
    const passed = (i < j ? siblings.slice(i + 1, j + 1) : siblings.slice(j, i)).filter((el) => el.localName === sibling.localName);
    steps.push(`${i < j ? 'following' : 'preceding'}-sibling::${sibling.localName}[${passed.length}]`);
    at = sibling;
  }
  const there = `xpath=${steps.join('/') || '.'}`;
  if (at === to) return there;
  const down = pathDown(at, to);
  return down && (steps.length ? `${there} >> ${down}` : down);
}

/**
 * Reports whether el is outer or in it, across shadow roots.
 * @param {Element | null} el
 * @param {Element} outer
 */
function liesIn(el, outer) {
  while (el && el !== outer) el = parentOf(el);
  return !!el;
}

/**
 * @param {Element} root
 * @param {Element} el
 */
function pathDown(root, el) {
  const telling = tellingSelectors(el).find((css) => selectDeep(root, css).length === 1);
  if (telling) return telling;
  const steps = [];
  for (let at = /** @type {Element | null} */ (el); at !== root; at = at.parentElement) {
    if (!at) return pathIntoShadow(root, el);
    const siblings = childElementsOf(/** @type {Element} */ (at.parentNode));
    steps.unshift(siblings.length > 1 ? `*[${siblings.indexOf(at) + 1}]` : '*');
  }
  return `xpath=./${steps.join('/')}`;
}

/**
 * XPath cannot enter a shadow tree.
 * @param {Element} root
 * @param {Element} el
 */
function pathIntoShadow(root, el) {
  const css = tellingSelectors(el).find((css) => selectDeep(root, css)[0] === el);
  return css ? `${css} >> nth=0` : '';
}

/**
 * The selectors that say what el is and not how it is today, best first.
 * @param {Element} el
 */
function tellingSelectors(el) {
  const attributes = ['role', 'contenteditable', 'aria-label', 'title', 'data-action', 'slot'].flatMap((name) => {
    const value = attrOf(el, name) ?? '';
    return /^[a-z][a-z -]*$/i.test(value) && !MONTH_NAME.test(value) ? [`[${name}="${value}"]`] : [];
  });
  const tag = matchesCSS(el, 'div, span') ? [] : [el.localName];
  return [...attributes, ...tag, ...stableClassesOf(el).map((name) => `.${name}`)];
}

/**
 * Returns the source of a locator, to follow `page.`, for something that is showing.
 * @param {Element[]} elements What it must find, and nothing else that shows.
 * @param {Element} [outermost] The last of their ancestors that would do as well.
 */
function showingLocator(elements, outermost) {
  for (let all = elements; ; all = [/** @type {Element} */ (parentOf(all[0]))]) {
    const css = tellingSelectors(all[0]).find((css) => {
      const found = selectDeep(document, css).filter(isVisible);
      return found.length === all.length && found.every((el) => all.includes(el));
    });
    if (css) return `locator(${quoteJS(css)}).filter({ visible: true })`;
    if (!outermost || all.includes(outermost)) break;
  }
  return locatorSource(suggestParts(elements.length > 1 ? (parentOf(elements[0]) ?? elements[0]) : elements[0], false));
}
