// Messages, panels and other parts of a page that often have no role, for the built-in resolver.

/** Whether el could be a message: it says something, and is neither a control nor a form. @param {Element} el */
function isNotice(el) {
  if (closestAcross(el, 'a,button,[role=button]') || matchesCSS(el, `body,main,${MARK_FIELDS},:has(${MARK_FIELDS})`)) return false;
  const { width, height } = el.getBoundingClientRect();
  return width > 1 && height > 1 && /\p{L}/u.test(wordsShownIn(el));
}

/**
 * Whether el lies over the page as a dialog does: fixed in place, with something
 * to press, and neither a bar along an edge nor a column that the content keeps clear of.
 * @param {Element} el
 */
function isOverlay(el) {
  const { position } = styleOf(el);
  const marked = markWith(el, 'dialog drawer lightbox modal overlay popup');
  if (position !== 'fixed' && !(marked && position === 'absolute')) return false;
  if (matchesCSS(el, 'body,header,footer,nav,main,:has(main)') || !isVisible(el) || !wordsShownIn(el)) return false;
  const box = el.getBoundingClientRect();
  if (box.right <= 0 || box.left >= innerWidth || styleOf(el).opacity === '0') return false;
  if (marked) return true;
  const isBar = box.height < 80 || (box.width > innerWidth * 0.9 && box.height < innerHeight * 0.4);
  const isColumn = box.left <= 0 && box.width < innerWidth / 2 && box.height > innerHeight * 0.7;
  return !isBar && !isColumn && selectDeep(el, 'button,[role=button],input').length > selectDeep(el, 'a[href]').length / 2;
}

/** Red text is an error only if it also reads like one: a label such as "Sold out" is red too. */
const ERROR_WORDING = /error|invalid|incorrect|wrong|fail|required|must|\bnot\b|cannot|n't|please|\btoo |missing|unable|again|already|denied/i;

const GOOD_WORDING = /success|\b(saved|added|created|updated|deleted|removed|sent|submitted|copied|uploaded|done|completed?|thanks?|welcome)\b/i;

/**
 * Whether an alert plainly says that all is well. Apps give that role to every toast.
 * @param {Element} alert One on the page, or one from its trail.
 */
function isGoodNews(alert) {
  const text = isRecalled(alert) ? fullText(alert) : wordsShownIn(alert);
  const near = [alert, parentOf(alert), ...childElementsOf(alert)].filter((el) => el !== null);
  const marked = (/** @type {string} */ words) => near.some((el) => markWith(el, words));
  const [red, green, blue, alpha] = partsOfColour(isRecalled(alert) ? (attrOf(alert, 'data-background') ?? '') : styleOf(alert).backgroundColor);
  if (/error|invalid|fail|\bnot\b|cannot|n't|unable|denied/i.test(text) || marked('danger error errors invalid negative') || (alpha > 0 && red > Math.max(green, blue) + 15)) return false;
  return marked('success positive info') || (alpha > 0 && Math.max(green, blue) > red + 15) || GOOD_WORDING.test(text);
}

/**
 * The texts of the alerts that are no errors, of those that show and those that have come and gone.
 * @param {Question} q
 * @param {TrailText[][]} earlier
 */
function inspectGoodNews(q, earlier) {
  const alerts = [...inspectedRoots(q), ...trailDocuments(earlier)].flatMap((root) => selectDeep(root, '[role=alert]'));
  return [...new Set(alerts.filter((el) => isVisible(el) && isGoodNews(el)).map((el) => foldSpace(isRecalled(el) ? fullText(el) : wordsShownIn(el))))].filter(Boolean);
}

/**
 * The parts of a page that are of a kind by their markup or their looks.
 * @param {Question} q
 * @param {{marks: string, unless: string, looks: string}} kind the words that its marks have and lack, and one of "notice", "error", "overlay" or ""
 */
function inspectKind(q, { marks, unless, looks }) {
  const roots = inspectedRoots(q);
  const all = contentUnder(roots);
  const speaks = looks === 'notice' || looks === 'error';
  const markOf = (/** @type {Element} */ el) => markWith(el, marks, speaks ? undefined : `${MARK_FILLERS} icon indicator`);
  const isOther = (/** @type {Element} */ el) =>
    [el, parentOf(el), ...childElementsOf(el)].some((each) => each && unless && markWith(each, unless));
  let found = all.filter(
    (el) =>
      (markOf(el) || (looks === 'error' && roleOf(el) === 'alert' && !isOther(el) && !isGoodNews(el)) || (looks === 'overlay' && isOverlay(el))) &&
      isVisible(el) &&
      (speaks ? isNotice(el) : !matchesCSS(el, MARK_CONTROLS)),
  );
  if (looks === 'overlay') found = found.filter((el) => wordsShownIn(el) && !hasRoleDialogNear(el));
  if (!found.length && looks === 'error') {
    const isSentence = (/** @type {Element} */ el) => ownTextRuns(el).some((run) => ERROR_WORDING.test(run));
    found = all.filter((el) => isSentence(el) && !closestAcross(el, 'label,h1,td,code') && isVisible(el) && isRedText(el) && isNotice(el));
  }
  return chooseForAll(outermostOf(found), roots, (el) => markOf(el)?.css);
}

/** @param {Element} el */
function hasRoleDialogNear(el) {
  const dialog = 'dialog,[role$=dialog]';
  return !!closestAcross(el, dialog) || selectDeep(el, dialog).length > 0;
}

/** What the texts at the locator are marked or coloured as: "error", "success", "hint" or "". @param {Question} q */
function inspectTones(q) {
  return probeAll(q).map((text) => toneOf(text));
}
