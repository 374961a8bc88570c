// Messages, spinners and panels, which often have no role to say what they are.

/** Red text is an error only if it also reads like one: a label such as "Sold out" is red too. */
const ERROR_WORDING = /error|invalid|incorrect|wrong|fail|required|must|\bnot\b|cannot|n['’]t|please|\btoo |missing|unable|again|already|denied|expired|rejected|declined|refused|exceed|exists|taken|insufficient|mismatch|forbidden|locked|problem|sorry|should|no longer|at (least|most)|^\s*(enter|choose|select) /i;
const GOOD_WORDING = /success|\b(saved|added|created|updated|deleted|removed|sent|submitted|copied|uploaded|done|completed?|thanks?|welcome)\b/i;
const ERROR_MARKS = 'danger error errors errorlist errornote invalid negative';
const MOST_LINKS_IN_A_NOTICE = 8;
const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';

/** @type {Record<string, (root: SearchRoot) => Element[]>} Each finds what may be of its kind, shown or not. */
const KINDS = {
  error: (root) => noticesAmong([...markedUnder(root, ERROR_MARKS), ...selectDrawn(root, '[role=alert]').filter(isBadNews), ...redWarningsUnder(root), ...failuresUnder(root)]),
  success: (root) => noticesAmong(markedUnder(root, 'success')),
  warning: (root) => noticesAmong(markedUnder(root, 'warning')),
  message: (root) => noticesAmong([...markedUnder(root, 'toast alert notice message notification snackbar flash'), ...selectDrawn(root, '[role=alert], [role=status], output')]),
  spinner: (root) => [
    ...markedUnder(root, 'spinner loader loading', `${MARK_FILLERS} icon indicator message overlay mask bar dots screen border grow`).filter((el) => !matchesCSS(el, 'html, body')),
    ...selectDrawn(root, 'progress, [role=progressbar]'),
  ],
  dialog: (root) => panelsUnder(root, 'dialog modal drawer overlay'),
  popup: (root) => panelsUnder(root, 'dialog modal popup popover'),
  sidebar(root) {
    const marked = markedUnder(root, 'sidebar sidenav sider', `${MARK_FILLERS} left right`).filter((el) => !matchesCSS(el, `html, body, svg, i, ${CONTROLS}`) && Element.prototype.getBoundingClientRect.call(el).width < innerWidth * 0.9);
    return barsUnder(root, [...marked, ...selectDrawn(root, 'aside, [role=complementary]')], looksLikeSidebar);
  },
  header: (root) => barsUnder(root, selectDrawn(root, 'header, [role=banner]').filter((el) => roleOf(el) === 'banner'), looksLikeHeader),
  footer: (root) => barsUnder(root, selectDrawn(root, 'footer, [role=contentinfo]').filter((el) => roleOf(el) === 'contentinfo'), looksLikeFooter),
  table: (root) => [...selectDrawn(root, TABLES), ...drawnTables().filter((table) => !(root instanceof Element) || liesIn(pointParent(table), root))],
  card: (root) => innermostOf(selectDrawn(root, 'div, li, article, a').filter((el) => isCard(el) && isShown(el))),
  pager: (root) => pagersUnder(root),
  'main heading': (root) => mainHeadingsUnder(root),
};

/** The things of a kind that a person sees under root. @param {SearchRoot} root @param {string} kind */
function thingsOfKind(root, kind) {
  if (Object.hasOwn(STATE_SIGNS, kind)) return thingsInState(root, kind);
  return inDocumentOrder(outermostOf([...new Set(KINDS[kind](root))].filter(isShown)));
}

/** @param {SearchRoot} root @param {string} words @param {string} [fillers] see markWith */
function markedUnder(root, words, fillers) {
  const mentions = new RegExp(words.replaceAll(' ', '|'), 'i');
  const mayBeMarked = (/** @type {Element} */ el) => mentions.test(oncePerPass(markupOf, el));
  return selectDrawnOnce(root, ':not(html, head, head *, svg *)').filter((el) => mayBeMarked(el) && markWith(el, words, fillers));
}

/** Whether a box is drawn with a line on both sides, or a shadow. @param {Element} el */
function isFramed(el) {
  const style = styleOf(el);
  return (style.borderLeftWidth !== '0px' && style.borderRightWidth !== '0px') || style.boxShadow !== 'none';
}

/** Whether el looks like a card: a framed box with words in it, which is larger than a badge, and no field or button. @param {Element} el */
function isCard(el) {
  const isLarge = el instanceof HTMLElement && el.offsetHeight >= 28 && el.offsetWidth >= 100;
  return isLarge && isFramed(el) && !styleOf(el).boxShadow.includes('inset') && !matchesCSS(el, `${POPUPS}, [role=button]:not([draggable], [aria-roledescription]), :has(> :is(${FIELDS}):only-child)`) && /\p{L}/u.test(textAsRead(el));
}

/** The messages among some elements. One that holds several like ones is only their list. @param {Element[]} marked */
function noticesAmong(marked) {
  const notices = new Set(marked.filter(isNotice));
  for (const [list, parts] of Map.groupBy(notices, pointParent)) {
    const like = list && parts.length > 1 ? parts.filter((part) => oncePerPass(likeChildrenOf, list).has(part)) : [];
    const holdsNoMore = (/** @type {Element} */ el) => notices.has(el) && drawnTextsOf(el).length === like.flatMap(drawnTextsOf).length;
    if (like.length > 1) for (const el of selfAndAncestors(list).filter(holdsNoMore)) notices.delete(el);
  }
  return [...notices];
}

/** Whether el could be a message: it says something, and is neither a control nor a form. @param {Element} el */
function isNotice(el) {
  if (closestDrawn(el, 'a,button,[role=button]') || selectDrawn(el, 'a').length > MOST_LINKS_IN_A_NOTICE || matchesCSS(el, `body,main,label:has(input),${FIELDS}`) || selectDrawn(el, FIELDS).length > 0) return false;
  return /\p{L}/u.test(textAsRead(el));
}

/** The warnings that say that something has gone wrong. @param {SearchRoot} root */
function failuresUnder(root) {
  return markedUnder(root, 'warning').filter((el) => /\b(error|fail(s|ed|ure)?|invalid|unable|could ?n.t|denied|must)\b/i.test(textAsRead(el)));
}

/** @param {SearchRoot} root */
function redWarningsUnder(root) {
  const warns = (/** @type {Element} */ el) => ownTextRuns(el).some((run) => ERROR_WORDING.test(run)) && !holdsNoText(el) && !closestDrawn(el, 'label,h1,td,code');
  return selectDrawn(root, '*').filter((el) => warns(el) && !isRecalled(el) && (isRedText(el) || liesOnRed(el)));
}

/** Whether el is in a small box with a red or pink background. @param {Element} el */
function liesOnRed(el) {
  const box = selfAndAncestors(el, document.body).slice(0, 5).find((at) => oncePerPass(partsOfColour, styleOf(at).backgroundColor)[3] > 0);
  const [red, green, blue] = box ? partsOfColour(styleOf(box).backgroundColor) : [0, 0, 0];
  return !!box && boxOf(box).height <= BAR_HEIGHT && boxOf(box).width >= 150 && red - Math.max(green, blue) > 12 && Math.abs(green - blue) < (red - green) / 2;
}

/**
 * Whether an alert is an error. Apps give that role to every toast, so it is one unless it plainly says that all is well.
 * @param {Element} alert One on the page, or one from its trail.
 */
function isBadNews(alert) {
  const text = textAsRead(alert);
  const near = [alert, parentOf(alert), ...childElementsOf(alert)].filter((el) => el !== null);
  const marked = (/** @type {string} */ words) => near.some((el) => markWith(el, words));
  if (/error|invalid|fail|\bnot\b|cannot|n['’]t|unable|denied/i.test(text) || marked(ERROR_MARKS)) return true;
  if (marked('success positive info warning primary')) return false;
  const [red, green, blue, alpha] = partsOfColour(isRecalled(alert) ? (attrOf(alert, 'data-background') ?? '') : styleOf(alert).backgroundColor);
  if (alpha > 0 && Math.abs(red - Math.max(green, blue)) > 15) return red > Math.max(green, blue);
  return !GOOD_WORDING.test(text);
}

/** The dialogs under root, and what is marked or drawn as one where there is none. @param {SearchRoot} root @param {string} marks */
function panelsUnder(root, marks) {
  const marked = markedUnder(root, marks, MARK_FILLERS).filter((el) => !matchesCSS(el, `body, ${CONTROLS}`));
  const isRoleless = (/** @type {Element} */ el) => !closestDrawn(el, DIALOGS) && selectDrawn(el, DIALOGS).length === 0 && (textAsRead(el) !== '' || !!onlyFieldIn(el));
  return [...selectDrawn(root, DIALOGS), ...[...marked, ...selectDrawn(root, 'div, section, aside, form').filter(isOverlay)].filter(isRoleless)];
}

/**
 * Whether el lies over the page as a dialog does: fixed in place, with something
 * to press, and neither a bar along an edge nor a column that the content keeps clear of.
 * @param {Element} el
 */
function isOverlay(el) {
  const { position } = styleOf(el);
  if (position !== 'fixed' && position !== 'absolute') return false;
  const marked = markWith(el, 'dialog drawer lightbox modal overlay popup');
  if ((position === 'absolute' && !marked) || matchesCSS(el, ':has(main)')) return false;
  if (marked) return true;
  if (markWith(el, 'sidebar sidenav')) return false;
  const box = Element.prototype.getBoundingClientRect.call(el);
  const isBar = box.height < 80 || (box.width > innerWidth * 0.9 && box.height < innerHeight * 0.4);
  const isColumn = box.left <= 0 && box.width < innerWidth / 2 && box.height > innerHeight * 0.7;
  // The layout may keep a place for it: a column of its width, in the flow of the page.
  const around = pointParent(el);
  const isDocked = !!around && box.width < innerWidth / 2 && Math.abs(boxOf(around).left - box.left) + Math.abs(boxOf(around).right - box.right) < 48 && !selfAndAncestors(around).slice(0, 2).some((at) => styleOf(at).position === 'fixed');
  return !isBar && !isColumn && !isDocked && selectDeep(el, 'button,[role=button],input').length > selectDeep(el, 'a[href]').length / 2;
}
