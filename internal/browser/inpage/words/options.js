// The list that a dropdown opens, and whether the dropdown has kept a choice.

const OPTION_ROLES = ['option', 'menuitemradio', 'menuitemcheckbox', 'menuitem', 'treeitem'];
/** What a dropdown shows in place of several choices. */
const CHOICE_SUMMARY = /\d+ (\w+ )?selected|\(\d+\)|\+ ?\d+|^\d+$/im;
/** On a page with more rows than this, the search for a popup skips the rows that do not hold the field. */
const MANY_ROWS = 300;

const opening = {
  /** @type {WeakSet<Element>} What showed before the click. */
  before: new WeakSet(),
  /** @type {WeakSet<Element>} The rows that showed then, and were not looked into. */
  passed: new WeakSet(),
  wasOpen: false,
  /** The role of the options that opened, or ''. */
  role: '',
  /** The containers of the options, if those have no role. @type {Element[]} What holds those that have no role. */
  holders: [],
  /** @type {Set<string>} The texts of the options that have been seen. */
  texts: new Set(),
};

/**
 * Notes what is visible now, so that whatever appears next can be recognised as the field's popup.
 * @param {Element | undefined} field
 * @param {boolean} wasOpen
 */
function noteShown(field, wasOpen) {
  const around = withAncestors(field ? [field] : []);
  // A long page is mostly rows, and a field's popup does not open inside another row.
  const rows = selectDrawn(document, 'tr, [role=row], li').filter((row) => !around.has(row) && row.childElementCount > 0);
  opening.passed = new WeakSet(rows.length > MANY_ROWS ? rows.filter(isVisible) : []);
  Object.assign(opening, { before: new WeakSet(outsideOtherRows().filter(showsItself)), wasOpen });
  forgetList();
}

/** The elements in which a popup may be. */
function outsideOtherRows() {
  /** @type {Element[]} */
  const found = [];
  const visit = (/** @type {Node} */ node) => {
    if (!(node instanceof Element) || opening.passed.has(node)) return;
    found.push(node);
    drawnChildrenOf(node).forEach(visit);
  };
  visit(document.documentElement);
  return found;
}

function forgetList() {
  Object.assign(opening, { role: '', holders: [], texts: new Set() });
}

/** @param {Element} el */
function hasOpened(el) {
  return !opening.before.has(el) && !selfAndAncestors(el).some((above) => opening.passed.has(above)) && showsItself(el);
}

/** @param {Element} el @param {unknown[]} labels @param {boolean} listed */
function describeDropdown(el, labels, listed) {
  notedTexts = undefined;
  if (listed) noteTexts(el, labels.join());
  if (!(el instanceof HTMLSelectElement) || !(isDisabled(el) || showsItself(el) || takesPointer(el) || widgetFace(el) === el)) {
    return { group: !matchesCSS(el, '[role=combobox], [aria-haspopup]') && selectDrawn(el, TICKED).filter(isShown).length > 1 };
  }
  // A label comes before a value: in a list of numbers, one option's label may be another's value.
  const optionFor = (/** @type {string} */ text) => {
    const all = [...el.options];
    const [exact, alike] = ['', 'i'].map((flags) => all.filter((option) => readingPattern(text, 'exact', flags).test(option.label)));
    if (exact.length === 0 && all.some((option) => option.value === text)) return { value: text };
    const option = exact[0] ?? (alike.length === 1 ? alike[0] : undefined);
    return option ? { index: option.index } : { label: text };
  };
  return { options: labels.map((each) => (typeof each === 'string' ? optionFor(each) : each)) };
}

/** The options that have a role, of the list that has opened. */
function optionsWithRole() {
  for (const role of opening.role ? [opening.role] : OPTION_ROLES) {
    const isOption = (/** @type {Element} */ el) => roleOf(el) === role && !isAriaHidden(el) && (hasOpened(el) || (opening.wasOpen && role === 'option' && showsItself(el)));
    const options = selectDrawn(document, `[role~=${role}], ${role}`).filter(isOption);
    if (options.length > 0) return options;
  }
  return [];
}

/** Without roles, the options are the largest group of siblings with text that have just appeared. */
function optionsWithoutRole() {
  const fresh = outsideOtherRows().filter(hasOpened);
  const worded = fresh.filter((el) => /[\p{L}\d]/u.test(textAsRead(el)) && !closestDrawn(el, '[role=tooltip], [role=alert], [aria-live], legend, label:not(:has(input))'));
  const [options = []] = [...Map.groupBy(worded, (el) => pointParent(el)).values()].sort((a, b) => b.length - a.length);
  const above = withAncestors(options);
  return { options, holders: outermostOf(fresh.filter((el) => above.has(el))) };
}

/** The options of the list that has opened. */
function openOptions() {
  const withRole = optionsWithRole();
  if (withRole.length > 0 || opening.role) {
    Object.assign(opening, { role: opening.role || roleOf(withRole[0]), holders: [] });
    return withRole;
  }
  const { options, holders } = optionsWithoutRole();
  opening.holders = holders;
  return options;
}

/** @param {Element} el */
function liesInList(el) {
  return opening.holders.some((holder) => liesIn(el, holder)) || (!!opening.role && !!closestDrawn(el, `[role=${opening.role}]`));
}

/** The options whose whole text is the label, or else that have it as a part, beside a description or a count. @param {string} label */
function optionsCalled(label) {
  const options = openOptions();
  const [exact, alike] = ['', 'i'].map((flags) => readingPattern(label, 'exact', flags));
  const bare = (/** @type {Element} */ el) => textAsRead(el).replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '');
  const sought = seek(label, 'exact');
  const parts = (opening.role ? options : opening.holders).flatMap((el) => holdersOf(el, sought));
  const whole = options.filter((el) => alike.test(textAsRead(el)));
  const tiers = opening.role ? [whole, options.filter((el) => parts.some((part) => liesIn(part, el)))] : [parts.filter((part) => whole.some((el) => liesIn(part, el))), parts];
  const fitting = innermostOf([...tiers, options.filter((el) => alike.test(bare(el)))].find((tier) => tier.length > 0) ?? []);
  const sameCase = fitting.filter((el) => exact.test(textAsRead(el)));
  return sameCase.length > 0 ? sameCase : fitting;
}

/** @param {string} label */
function describeList(label) {
  const focus = probeFocused();
  const searches = focus instanceof HTMLInputElement && !focus.readOnly && /^(text|search)$/.test(focus.type) && focus.inputMode !== 'none';
  const options = openOptions();
  const texts = options.slice(0, 200).map((el) => foldSpace(textAsRead(el)));
  texts.forEach((text) => opening.texts.add(text.toLowerCase()));
  return {
    open: options.length > 0,
    moving: options.length > 0 && isAnimated(options[0]),
    offered: optionsCalled(label).length > 0,
    role: opening.role,
    several: !!closestDrawn(options[0] ?? null, '[aria-multiselectable=true]'),
    searches,
    height: scrollerOfList()?.clientHeight ?? 0,
    texts: texts.slice(0, 12),
  };
}

/**
 * Whether an option of the open list is chosen already. Some lists set aria-selected on the option that is only highlighted,
 * so a <select> behind the widget knows better.
 * @param {Element | undefined} field
 * @param {string} label
 */
function isPicked(field, label) {
  const [select] = field ? selectDrawn(closestDrawn(field, '[role=combobox]') ?? field, 'select').concat(field) : [];
  const isKept = !(select instanceof HTMLSelectElement) || [...select.selectedOptions].some((option) => readingPattern(label, 'words').test(option.label));
  return isKept && optionsCalled(label).some((option) => attrOf(option, 'aria-selected') === 'true');
}

/** Whether the list is still open after a choice. What the choice has opened, such as a dialog, is no list. */
function describeListAgain() {
  const left = opening.role ? optionsWithRole() : opening.holders.filter((holder) => holder.isConnected && showsItself(holder) && piecesAsRead(holder).length > 1);
  return { role: opening.role, open: left.length > 0, moving: left.length > 0 && isAnimated(left[0]) };
}

function scrollerOfList() {
  const around = selfAndAncestors(openOptions()[0] ?? null, document.body);
  return around.find((el) => overflows(el) && styleOf(el).overflowY !== 'visible');
}

/** An option in the middle of the list's view, to hover over before turning the wheel. */
function optionInSight() {
  const { top = 0, bottom = 0 } = scrollerOfList()?.getBoundingClientRect() ?? {};
  const options = openOptions();
  return options.find((el) => el.getBoundingClientRect().bottom >= (top + bottom) / 2) ?? options[0];
}

/**
 * @param {Element} el
 * @param {string[]} labels
 * @param {string[] | null} values Those that a <select> was given.
 * @param {boolean} onlySearched The field's own text is what was typed to find the option.
 */
function judgeChosen(el, labels, values, onlySearched) {
  const chosen = el instanceof HTMLSelectElement ? [...el.selectedOptions] : undefined;
  const texts = chosen?.map((option) => foldSpace(option.label));
  const has = (/** @type {string} */ label) => texts?.some((text) => (values ? readingPattern(label, 'exact') : readingPattern(label, 'words')).test(text)) ?? showsChoice(el, label, onlySearched);
  // An option's value may be an id that changes when the list is rendered again.
  const byValue = !!values && chosen?.map((option) => option.value).join() === values.join() && labels.every((label) => values.includes(label) || has(label));
  if (byValue || (labels.length > 0 && labels.every(has) && (!values || chosen?.length === values.length))) return { kept: true };
  // A list of commands goes back to its prompt, and the page shows what was chosen.
  const atPrompt = el instanceof HTMLSelectElement ? el.selectedIndex <= 0 : faceText(el) === inHand?.shows && !(el instanceof HTMLInputElement && el.value);
  const listed = atPrompt && labels.length > 0 && attrOf(el, 'aria-invalid') !== 'true' && labels.every((label) => hasGained(el, label, 'all'));
  return { kept: listed, listed, shown: texts ?? foldSpace(plainText(valuesOf(el)[0])) };
}

/** @param {Element} el @param {string} label @param {boolean} onlySearched */
function showsChoice(el, label, onlySearched) {
  const [whole, words] = ['exact', 'part'].map((how) => readingPattern(label, how));
  const isOther = (/** @type {string} */ text) => opening.texts.has(foldSpace(text).toLowerCase()) && !optionSays(text, label);
  const value = el instanceof HTMLInputElement && !(onlySearched && el.value === label) ? el.value : '';
  if (value && !isOther(value) && (words.test(value) || keepsText(label, value, languageOf(el)))) return true;
  const shows = faceText(el);
  const pieces = holdersOf(widgetFace(el), seek(label, 'exact')).filter((holder) => !liesInList(holder) && !closestDrawn(holder, '[aria-live]'));
  if (pieces.length > 0 || chipsCalled(el, label).length > 0 || plainText(shows).split(/[\n,;:]/).some((piece) => whole.test(piece))) return true;
  return shows !== inHand?.shows && !isOther(plainText(shows)) && (words.test(shows) || CHOICE_SUMMARY.test(plainText(shows)));
}

/** Whether an option's text is that of the one called label. With no option of just that text, it may say more. @param {string} text @param {string} label */
function optionSays(text, label) {
  const exists = opening.texts.has(foldSpace(label).toLowerCase());
  return readingPattern(label, exists ? 'exact' : 'part').test(text);
}
