// What opens when a widget is clicked: a list of options, or a calendar.

const MONTH_NAME = /(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])/i;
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
  return inOnePass(() => {
    const focus = probeFocused();
    const searches = focus instanceof HTMLInputElement && !focus.readOnly && /^(text|search)$/.test(focus.type) && focus.inputMode !== 'none';
    const fresh = selectDeep(document, '*').filter((el) => isSeen(el) && (!popupBefore.has(el) || (wasOpen && roleOf(el) === 'option')));
    for (const role of OPTION_ROLES) {
      const options = fresh.filter((el) => roleOf(el) === role && !isAriaHidden(el));
      if (options.length === 0) continue;
      const alone = queryAll([{ kind: 'role', value: role }]).filter(isVisible).length === options.length;
      const holder = alone ? '' : `${showingLocator([popupCommon(options)])}.`;
      return popupList(options, `${holder}getByRole('${role}').filter({ visible: true })`, role, searches);
    }
    // Without roles, the options are the largest run of like things that have come into sight.
    /** @type {Map<Element | null, Element[]>} */
    const runs = new Map();
    for (const el of fresh.filter((el) => /[\p{L}\d]/u.test(innerTextOf(el)) && !closestAcross(el, '[role=tooltip], [role=alert], [aria-live], legend, label:not(:has(input))'))) {
      runs.set(parentOf(el), [...(runs.get(parentOf(el)) ?? []), el]);
    }
    const [options] = [...runs.values()].sort((a, b) => b.length - a.length);
    if (!options) return { searches };
    const tops = fresh.filter((el) => options.some((option) => liesIn(option, el)) && !fresh.includes(/** @type {Element} */ (parentOf(el))));
    const css = tellingSelectors(options[options.length - 1]).find((css) => {
      const found = selectDeep(document, css).filter(isVisible);
      return options.every((el) => found.includes(el)) && found.every((el) => !popupBefore.has(el));
    });
    const locator = css ? `locator(${quoteJS(css)}).filter({ visible: true })` : showingLocator(tops);
    return popupList(options, locator, '', searches);
  });
}

/**
 * @param {Element[]} options
 * @param {string} locator
 * @param {string} role
 * @param {boolean} searches
 */
function popupList(options, locator, role, searches) {
  let scroller = /** @type {Element | null} */ (options[0]);
  while (scroller && !(scroller.clientHeight > 40 && scroller.scrollHeight > scroller.clientHeight + 8 && styleOf(scroller).overflowY !== 'visible')) scroller = pointParent(scroller) ?? null;
  const scrolls = scroller && scroller !== document.documentElement && scroller !== document.body;
  return { locator, role, several: !!closestAcross(options[0], '[aria-multiselectable=true]'), searches, opening: isAnimated(options[0]), height: scrolls ? scroller?.clientHeight : 0, texts: options.slice(0, 12).map((el) => foldSpace(innerTextOf(el))) };
}

/** While it is, a popup has classes that it will not keep, and a dropped thing is not in its place. @param {Element} el */
function isAnimated(el) {
  return document.getAnimations().some(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && effect.target;
    return playState === 'running' && target && liesIn(el, target) && effect.getComputedTiming().endTime !== Infinity;
  });
}

/** The nearest element that holds all of these. @param {Element[]} elements */
function popupCommon(elements) {
  let common = elements[0];
  while (!elements.every((el) => liesIn(el, common))) common = /** @type {Element} */ (parentOf(common));
  return common;
}

/**
 * Describes the calendar that is showing, or returns null: a run of days under the name of a month.
 * @param {Question} _
 * @param {boolean} wasOpen
 */
function inspectOpenCalendar(_, wasOpen) {
  return inOnePass(() => {
    const days = selectDeep(document, '*').filter((el) => /^\d{1,2}$/.test(ownText(el)) && isSeen(el) && (wasOpen || !popupBefore.has(el)));
    const first = days.findIndex((el) => ownText(el) === '1');
    const last = days.findIndex((el, i) => i >= first + 27 && ownText(el) === '28');
    if (first < 0 || last < 0) return null;
    const top = Math.min(...days.slice(first, last).map((el) => el.getBoundingClientRect().top));
    /** @type {Element | null} */
    let calendar = popupCommon([days[first], days[last]]);
    const arrowsOf = (/** @type {Element} */ root) => popupArrows(root, top);
    // Firefox leaves a list's options out of innerText.
    const namesMonth = (/** @type {Element} */ root) => [root, ...selectDeep(root, 'option:checked')].some((el) => MONTH_NAME.test(el === root ? innerTextOf(el) : fullText(el)));
    while (calendar && !(namesMonth(calendar) && arrowsOf(calendar).length > 1)) calendar = parentOf(calendar);
    if (!calendar || calendar === document.body || calendar === document.documentElement) return null;
    popupCalendar = calendar;
    let outermost = calendar;
    for (let above = parentOf(calendar); above && !popupBefore.has(above) && !wasOpen; above = parentOf(above)) if (isSeen(above)) outermost = above;
    const root = calendar;
    const confirms = selectDeep(outermost, 'button').filter((el) => isSeen(el) && /^(ok|apply|done|confirm)$/i.test(innerTextOf(el)));
    return {
      locator: showingLocator([calendar]),
      opening: isAnimated(calendar),
      days: days.filter((el) => liesIn(el, root)).length,
      arrows: arrowsOf(calendar).map((el) => pathBetween(root, el)).filter(Boolean),
      confirm: confirms.length === 1 ? innerTextOf(confirms[0]) : '',
    };
  });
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
  return all.filter((el) => !all.some((outer) => outer !== el && liesIn(el, outer))).sort((a, b) => rank(a) - rank(b));
}

/** Reports whether the calendar is still showing, and whether it is in a dialog that Escape might close. */
function inspectCalendarAgain() {
  return { open: !!popupCalendar?.isConnected && isSeen(popupCalendar), inDialog: selectDeep(document, 'dialog, [aria-modal=true]').some(isSeen) };
}

/** @param {Element} el */
function scrollsByItself(el) {
  const overflows = el.clientHeight > 40 && el.scrollHeight > el.clientHeight + 8;
  return overflows && /auto|scroll/.test(styleOf(el).overflowY) && isSeen(el) && !matchesCSS(el, 'html, body, textarea, select');
}

/**
 * Returns the way to what scrolls a list: itself, something in it, or something around it. Null is the page.
 * @param {Question} q
 */
function inspectScrollerOf(q) {
  const el = probeOne(q);
  let scroller = /** @type {Element | null | undefined} */ (withDescendants(el).find(scrollsByItself));
  for (let above = el.parentElement; above && !scroller; above = above.parentElement) scroller = scrollsByItself(above) ? above : null;
  return scroller === el ? '' : scroller && pathBetween(el, scroller);
}

/** Lists what can be scrolled, the longest first. The page itself has no locator. */
function inspectScrollers() {
  return inOnePass(() => {
    const room = (/** @type {Element} */ el) => el.scrollHeight - el.clientHeight;
    const inner = selectDeep(document, '*').filter(scrollsByItself);
    const all = inner.sort((a, b) => room(b) - room(a)).slice(0, 4).map((el) => {
      const { left, top, width, height } = el.getBoundingClientRect();
      return { locator: showingLocator([el]), height: el.clientHeight, x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
    });
    if (room(document.scrollingElement ?? document.documentElement) <= 0 && room(document.body) <= 0) return all;
    // The wheel must turn over nothing that scrolls by itself.
    const spots = [0.5, 0.98, 0.02].flatMap((x) => [0.5, 0.95, 0.05].map((y) => ({ x: Math.round(innerWidth * x), y: Math.round(innerHeight * y) })));
    const free = spots.find((spot) => !inner.some((el) => liesIn(hitAt(spot), el))) ?? spots[0];
    return [...all, { locator: '', height: innerHeight, ...free }];
  });
}
