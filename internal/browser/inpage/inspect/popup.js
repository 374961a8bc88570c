// What opens when a widget is clicked: a list of options, or a calendar.

const OPTION_ROLES = ['option', 'menuitemradio', 'menuitemcheckbox', 'menuitem', 'treeitem'];

/** @type {WeakSet<Element>} What showed before the click. */
let popupBefore = new WeakSet();
/** @type {Element | undefined} */
let popupCalendar;

function inspectBeforeOpening() {
  popupBefore = new WeakSet(selectDeep(document, '*').filter(isSeen));
  return null;
}

/**
 * Describes the list that has opened, or returns null.
 * @param {Question} _
 * @param {boolean} wasOpen
 */
function inspectOpenList(_, wasOpen) {
  const focus = probeFocused();
  const searches = focus instanceof HTMLInputElement && !focus.readOnly && /^(text|search)$/.test(focus.type) && focus.inputMode !== 'none';
  const fresh = selectDeep(document, '*').filter((el) => isSeen(el) && (!popupBefore.has(el) || (wasOpen && roleOf(el) === 'option')));
  for (const role of OPTION_ROLES) {
    const options = fresh.filter((el) => roleOf(el) === role && !isAriaHidden(el));
    if (options.length === 0) continue;
    const alone = queryAll([{ kind: 'role', value: role }]).filter(isVisible).length === options.length;
    const holder = alone ? [] : choosePopup(popupCommon(options));
    return popupList(options, [...holder, { kind: 'role', value: role }, WHILE_VISIBLE], role, searches);
  }
  // Without roles, the options are the largest run of like things that have come into sight.
  const worded = fresh.filter((el) => /[\p{L}\d]/u.test(innerTextOf(el)) && !closestAcross(el, '[role=tooltip], [role=alert], [aria-live], legend, label:not(:has(input))'));
  const [options] = [...Map.groupBy(worded, parentOf).values()].sort((a, b) => b.length - a.length);
  if (!options) return { searches };
  const tops = fresh.filter((el) => options.some((option) => liesIn(option, el)) && !fresh.includes(/** @type {Element} */ (parentOf(el))));
  const locator = chooseWhileOpen(options, (el) => !popupBefore.has(el)) ?? choosePopup(...tops);
  return popupList(options, locator, '', searches);
}

/**
 * @param {Element[]} options
 * @param {LocatorPart[]} locator
 * @param {string} role
 * @param {boolean} searches
 */
function popupList(options, locator, role, searches) {
  let scroller = /** @type {Element | null} */ (options[0]);
  while (scroller && !(overflows(scroller) && styleOf(scroller).overflowY !== 'visible')) scroller = pointParent(scroller) ?? null;
  const scrolls = scroller && scroller !== document.documentElement && scroller !== document.body;
  return { locator, role, several: !!closestAcross(options[0], '[aria-multiselectable=true]'), searches, opening: isAnimated(options[0]), height: scrolls ? scroller?.clientHeight : 0, texts: options.slice(0, 12).map((el) => foldSpace(innerTextOf(el))) };
}

/** The nearest element that holds all of these. @param {Element[]} elements */
function popupCommon(elements) {
  return selfAndAncestors(elements[0]).find((above) => elements.every((el) => liesIn(el, above))) ?? document.documentElement;
}

/**
 * Describes the calendar that is showing, or returns null: a run of days under the name of a month.
 * @param {Question} _
 * @param {boolean} wasOpen
 */
function inspectOpenCalendar(_, wasOpen) {
  const days = selectDeep(document, '*').filter((el) => /^\d{1,2}$/.test(ownText(el)) && isSeen(el) && (wasOpen || !popupBefore.has(el)));
  const first = days.findIndex((el) => ownText(el) === '1');
  const last = days.findIndex((el, i) => i >= first + 27 && ownText(el) === '28');
  if (first < 0 || last < 0) return null;
  const top = Math.min(...days.slice(first, last).map((el) => el.getBoundingClientRect().top));
  // Firefox leaves a list's options out of innerText.
  const namesMonth = (/** @type {Element} */ root) => [root, ...selectDeep(root, 'option:checked')].some((el) => MONTH_NAME.test(el === root ? innerTextOf(el) : fullText(el)));
  const calendar = selfAndAncestors(popupCommon([days[first], days[last]]), document.body).find((el) => namesMonth(el) && popupArrows(el, top).length > 1);
  if (!calendar) return null;
  popupCalendar = calendar;
  let outermost = calendar;
  for (let above = parentOf(calendar); above && !popupBefore.has(above) && !wasOpen; above = parentOf(above)) if (isSeen(above)) outermost = above;
  const confirms = selectDeep(outermost, 'button').filter((el) => isSeen(el) && /^(ok|apply|done|confirm)$/i.test(innerTextOf(el)));
  return {
    locator: choosePopup(calendar),
    opening: isAnimated(calendar),
    days: days.filter((el) => liesIn(el, calendar)).length,
    arrows: popupArrows(calendar, top).map((el) => pathBetween(calendar, el)).filter(Boolean),
    confirm: confirms.length === 1 ? innerTextOf(confirms[0]) : '',
  };
}

/**
 * The small things above the days that may turn the month, the likeliest first.
 * @param {Element} calendar
 * @param {number} top
 */
function popupArrows(calendar, top) {
  const says = (/** @type {Element} */ el) => `${nameOf(el)} ${attrOf(el, 'class')} ${attrOf(el, 'title')} ${innerTextOf(el)}`;
  const all = selectDeep(calendar, '*').filter((el) => {
    const box = el.getBoundingClientRect();
    const works = matchesCSS(el, 'button, a, [role=button]') || styleOf(el).cursor === 'pointer';
    const wordless = /^(\W*|.*\b(next|prev|previous)\b.*)$/is.test(innerTextOf(el)) && !matchesCSS(el, 'input, select, :has(input, select)');
    return works && wordless && isSeen(el) && box.bottom <= top + 1 && box.width <= 80 && !/close|clear|cancel|switch|view is open/i.test(says(el));
  });
  const rank = (/** @type {Element} */ el) => (/year|decade|«|»/i.test(says(el)) ? 3 : /next|forward|›/i.test(says(el)) ? 0 : /prev|back|‹/i.test(says(el)) ? 1 : 2);
  return outermostOf(all).sort((a, b) => rank(a) - rank(b));
}

/** Reports whether the calendar is still showing, and whether it is in a dialog that Escape might close. */
function inspectCalendarAgain() {
  return { open: !!popupCalendar?.isConnected && isSeen(popupCalendar), inDialog: selectDeep(document, 'dialog, [aria-modal=true]').some(isSeen) };
}
