// Things that only their markup names: a class, an id, a test id, an icon's file.
// The built-in resolver asks for these when no visible name fits.

/** What is pressed, with or without a role to say so. */
const PRESSED = `:is(${CONTROLS},a,[onclick]):not(${FIELDS})`;

/**
 * Whether each of the words is in a mark of el or of something close around it: the badge in the basket.
 * @param {Element} el
 * @param {string[]} qualifiers each a list of synonyms
 */
function isQualifiedBy(el, qualifiers) {
  const near = selfAndAncestors(el).slice(0, 3);
  const named = near.slice(1).flatMap((at) => (matchesCSS(at, PRESSED) ? wordsOfMark(oncePerPass(nameIfShown, at)) : []));
  return qualifiers.every((words) => near.some((at) => markWith(at, words)) || named.some((word) => listHas(words, word)));
}

/**
 * The values or the fields whose markup has the words.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 * @param {"field" | "part" | "whole"} as whole: the mark has no other words, so that "tax-total" is not the total
 */
function inspectMarked(q, name, as) {
  const roots = inspectedRoots(q);
  const head = name[name.length - 1];
  const fields = as === 'field';
  const markOf = (/** @type {Element} */ el) => {
    const mark = markWith(el, head, fields ? undefined : MARK_FILLERS);
    const allowed = `${name.join(' ')} ${MARK_FILLERS} page`;
    return as === 'whole' && !mark?.words.every((word) => listHas(allowed, word)) ? undefined : mark;
  };
  // Markup does not overrule a label.
  const candidates = fields ? visibleUnder(roots, FIELDS).filter((el) => !labelTextsOf(el).length) : contentUnder(roots);
  const marked = candidates.filter((el) => markOf(el) && isVisible(el) && isQualifiedBy(el, name.slice(0, -1)));
  return chooseForAll(innermostOf(marked), roots, (el) => markOf(el)?.css);
}

/**
 * The part of the page that its markup calls by the words, such as a cart, and that is more than a link to one.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 */
function inspectPlace(q, name) {
  const roots = inspectedRoots(q);
  const allowed = `${name.join(' ')} ${MARK_FILLERS} area contents items list page panel section shopping table`;
  const markOf = (/** @type {Element} */ el) =>
    oncePerPass(marksOf, el).find(
      ({ words }) => words.every((word) => listHas(allowed, word)) && name.every((synonyms) => words.some((word) => listHas(synonyms, word))),
    );
  const speaks = (/** @type {Element} */ el) => !closestAcross(el, PRESSED) && ownTextRuns(el).some((run) => /\p{L}/u.test(run)) && isVisible(el);
  const found = contentUnder(roots).filter((el) => markOf(el) && isVisible(el) && !closestAcross(el, 'header,nav') && selectDeep(el, '*').some(speaks));
  return chooseForAll(outermostOf(found), roots, (el) => markOf(el)?.css);
}

/** Whether the element is inside something whose marks have the words. @param {Question} q @param {string[]} name */
function inspectWithinMarks(q, name) {
  return selfAndAncestors(probeAll(q)[0]).some((el) => name.every((words) => markWith(el, words)));
}

/** What an icon's markup and drawing call it. @param {Element} control @returns {{words: string[], css?: string}[]} */
function iconClues(control) {
  const clues = [...oncePerPass(marksOf, control)];
  for (const part of selectDeep(control, '*').slice(0, 12)) {
    clues.push(...oncePerPass(marksOf, part).map(({ words, css }) => ({ words, css: `${CSS.escape(tagOf(control))}:has(${css})` })));
    const said = tagOf(part) === 'title' ? fullText(part) : (attrOf(part, 'aria-label') ?? attrOf(part, 'alt') ?? '');
    clues.push({ words: wordsOfMark(`${pictureNameOf(part)} ${said}`), css: '' });
  }
  const glyph = { '×': 'close', '✕': 'close', '✖': 'close', '☰': 'menu', '⚙': 'settings' }[textAsRead(control)];
  return glyph ? [...clues, { words: [glyph] }] : clues;
}

/**
 * The controls with no words of their own whose icon has the name.
 * @param {Question} q
 * @param {string[]} name each word as a list of synonyms
 * @param {boolean} [hidden] asks instead for the one that does not show, as one may until its row is pointed at
 */
function inspectIcons(q, name, hidden) {
  const roots = inspectedRoots(q);
  const pointed = (/** @type {Element | null} */ el) => !!el && styleOf(el).cursor === 'pointer';
  const wordless = roots.flatMap((root) => selectDeep(root, `${PRESSED},svg,i,img,[class*=icon i]`)).filter(
    (el) => isVisible(el) === !hidden && (matchesCSS(el, PRESSED) || pointed(el)) && !/\p{L}{2}/u.test(textAsRead(el)),
  );
  const clueOf = (/** @type {Element} */ el, /** @type {string} */ words) =>
    iconClues(el).find((clue) => clue.words.some((word) => listHas(words, word)));
  const found = outermostOf(wordless).filter((el) => name.every((words) => clueOf(el, words)));
  const selectorOf = (/** @type {Element} */ el) => clueOf(el, name[name.length - 1])?.css;
  if (!hidden) return chooseForAll(found, roots, selectorOf);
  const selector = found.length === 1 && selectorOf(found[0]);
  return selector ? cssHandle(selector) : null;
}

/** Whether the text at the locator is meant to be clicked, by itself or with a row or small box around it. @param {Question} q */
function inspectClickable(q) {
  const context = outlineContext(new Map());
  const invites = (/** @type {Element} */ el) =>
    (context.listening.has(el) || matchesCSS(el, '[tabindex],[ondblclick],[oncontextmenu],[draggable=true]')) &&
    invitesClicks(el, false, context, outlineChildren(el, context));
  const isInvited = (/** @type {Element} */ text) =>
    styleOf(text).cursor === 'pointer' || closestAcross(text, '[onclick],summary,label[for],label:has(input)') || selfAndAncestors(text).some(invites);
  const found = probeAll(q);
  return found.length > 0 && found.every(isInvited);
}
