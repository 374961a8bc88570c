// Date fields, and the calendar that one opens.

const MONTH_NAME = /(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])/i;
/** A date in digits alone whose year comes last. */
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)/;

/** @typedef {{ year: number, month: number, day: number }} CalendarDate */

/** @type {Element | undefined} */
let openCalendar;

/** The format, such as dd/mm/yyyy, that a field's placeholder or value tells of, or ''. @param {Element} el */
function dateFormatOf(el) {
  if (!(el instanceof HTMLInputElement)) return '';
  const [hinted = ''] = /(?:y{2,4}|mm?|dd?)(?:[-/. ](?:y{2,4}|mm?|dd?)){2}/.exec(`${el.placeholder} ${el.value}`.toLowerCase()) ?? [];
  if (hinted.includes('y')) return hinted;
  const [, a = '', sign, b, c = ''] = /^(\d+)([-/.])(\d+)[-/.](\d+)$/.exec(el.value) ?? [];
  if (a.length === 4) return ['yyyy', 'mm', 'dd'].join(sign);
  if (c.length !== 4 || Math.max(Number(a), Number(b)) <= 12) return '';
  return (Number(a) > 12 ? ['dd', 'mm', 'yyyy'] : ['mm', 'dd', 'yyyy']).join(sign);
}

/** Reads a text that is a date and nothing else. @param {string} text */
function wantedDate(text) {
  const date = /^\W*$/.test(text.replace(MONTH_NAME, '').replace(/\d+(st|nd|rd|th)?|\b(\w+day|of)\b/gi, '')) && readDate(text);
  return date && date.seconds === undefined ? date : null;
}

/** @param {Element} el @param {string} text */
function describeDateField(el, text) {
  const date = wantedDate(text);
  openCalendar = undefined;
  // A calendar that opens on focus is open already if the last step used this field.
  const calendarIsOpen = probeFocused() === el && tagOf(el) === 'input' && !!findCalendar(showsItself);
  const segments = segmentsOf(el)?.map(({ part, field }) => ({ part, tag: tagOf(field), index: date ? indexInSegment(field, part, date) : -1 }));
  return { date, segments, calendarIsOpen, format: dateFormatOf(el), holdsDigits: YEAR_LAST.test(typedText(el)) };
}

/** Which option of a list stands for that part of a date, or -1. @param {Element} field @param {string} part @param {CalendarDate} date */
function indexInSegment(field, part, { year, month, day }) {
  if (!(field instanceof HTMLSelectElement)) return -1;
  return part === 'month' ? field.length - 13 + month : [...field.options].findIndex((option) => parseInt(option.label, 10) === (part === 'day' ? day : year));
}

/**
 * @param {Element} el
 * @param {CalendarDate} date
 * @param {boolean | null} dayFirst For a field that does not tell its format.
 */
function judgeDate(el, date, dayFirst) {
  const segments = segmentsOf(el);
  if (segments) {
    const holds = (/** @type {{ part: string, field: Element }} */ { part, field }) =>
      field instanceof HTMLSelectElement ? field.selectedIndex === indexInSegment(field, part, date) : numberShownBy(field) === date[/** @type {'day'} */ (part)];
    return { kept: segments.every(holds), shown: segments.map(({ field }) => plainText(valuesOf(field)[0])).join(' ') };
  }
  const shown = foldSpace(plainText(valuesOf(el)[0]));
  const [digits, a, , b, year] = (!/\d{4}[-/.]\d/.test(shown) && YEAR_LAST.exec(shown)) || [];
  const isDate = (/** @type {CalendarDate | null} */ read) => read?.year === date.year && read.month === date.month && read.day === date.day;
  if (!digits) return { kept: isDate(readDate(shown)) || isDate(readDate(shown.replace(/\d\d$/, `${Math.floor(date.year / 100)}$&`))), shown };
  const format = dateFormatOf(el) || inHand?.format;
  const told = format ? format.startsWith('d') : dayFirst;
  const fits = (/** @type {boolean} */ first) => String(date.year).endsWith(year) && isDate({ year: date.year, month: Number(first ? b : a), day: Number(first ? a : b) });
  const untold = dayFirst === null && !inHand?.format && date.day !== date.month;
  return { kept: told === null ? fits(true) || fits(false) : fits(told), shown, dayFirst: untold ? fits(true) : undefined };
}

/** @param {Element} el */
function isDayNumber(el) {
  return /^\d{1,2}$/.test(ownText(el));
}

/** The day numbers in a calendar, with those of a month that is sliding in or out. @param {Element} calendar */
function daysIn(calendar) {
  return selectDrawn(calendar, '*').filter((el) => isDayNumber(el) && isVisible(el));
}

/** Finds a run of days under the name of a month. @param {(el: Element) => boolean} counts */
function findCalendar(counts) {
  const days = (counts === hasOpened ? outsideOtherRows() : selectDrawn(document, '*')).filter((el) => isDayNumber(el) && counts(el));
  const first = days.findIndex((el) => ownText(el) === '1');
  const last = days.findIndex((el, i) => i >= first + 27 && ownText(el) === '28');
  if (first < 0 || last < 0) return undefined;
  const around = selfAndAncestors(days[first], document.body).filter((el) => liesIn(days[last], el));
  return around.find((el) => MONTH_NAME.test(textAsRead(el)) && arrowsIn(el).length > 0);
}

/** The calendar that has opened, or null. Some are drawn anew for each month. */
function calendarNow() {
  if (!openCalendar?.isConnected) openCalendar = findCalendar(opening.wasOpen ? showsItself : hasOpened);
  return openCalendar ?? null;
}

/** @param {CalendarDate} date */
function describeCalendar(date) {
  const calendar = calendarNow();
  if (!calendar) return null;
  // The month and the year may be a list and a field.
  const fields = selectDrawn(calendar, 'select, input[type=number]').filter(isShown).map((field) => plainText(valuesOf(field)[0]));
  const heading = [...fields, textAsRead(calendar)].join(' ');
  const month = MONTHS.indexOf(MONTH_NAME.exec(heading)?.[0].slice(0, 3).toLowerCase() ?? '') + 1;
  const year = Number(/\d{4}/.exec(heading)?.[0]);
  const monthsToGo = month && year ? (date.year - year) * 12 + date.month - month : null;
  const focus = probeFocused();
  return {
    moving: isAnimated(calendar),
    monthsToGo,
    days: daysIn(calendar).length,
    arrows: likelyArrows(calendar, (monthsToGo ?? 0) > 0),
    confirms: !!confirmOfCalendar(),
    takesKeys: focus instanceof HTMLInputElement && !focus.readOnly && !liesIn(focus, calendar),
  };
}

/** The small things above the days, which may turn the month. @param {Element} calendar */
function arrowsIn(calendar) {
  const top = Math.min(...daysIn(calendar).map((el) => el.getBoundingClientRect().top));
  return outermostOf(selectDrawn(calendar, '*').filter((el) => {
    const box = el.getBoundingClientRect();
    if (box.bottom > top + 1 || box.width > 80 || !(matchesCSS(el, 'button, a, [role=button]') || styleOf(el).cursor === 'pointer')) return false;
    const wordless = /^(\W*|.*\b(next|prev|previous)\b.*)$/is.test(textAsRead(el)) && !matchesCSS(el, 'input, select, :has(input, select)');
    return wordless && showsItself(el) && !/close|clear|cancel|switch|view is open/i.test(hintsOfArrow(el));
  }));
}

/** @param {Element} el */
function hintsOfArrow(el) {
  return `${nameOf(el)} ${attrOf(el, 'class')} ${attrOf(el, 'title')} ${foldSpace(fullText(el))}`;
}

function arrowsOfCalendar() {
  const calendar = calendarNow();
  return calendar ? arrowsIn(calendar) : [];
}

/** The indexes of the enabled arrows: first those labelled with this direction, then those on this side. @param {Element} calendar @param {boolean} forward */
function likelyArrows(calendar, forward) {
  const [next, previous] = [/next|forward|right|›/i, /prev|back(?!ground)|left|‹/i];
  const { left, right } = calendar.getBoundingClientRect();
  const rank = (/** @type {Element} */ el) => {
    const says = hintsOfArrow(el);
    if (/year|decade|«|»/i.test(says)) return 4;
    if (next.test(says) !== previous.test(says)) return next.test(says) === forward ? 0 : 3;
    return el.getBoundingClientRect().left > (left + right) / 2 === forward ? 1 : 2;
  };
  const arrows = arrowsIn(calendar);
  return [...arrows.keys()].filter((i) => !isDisabled(arrows[i])).sort((a, b) => rank(arrows[a]) - rank(arrows[b]));
}

/** The cell for a day, skipping the neighbouring months and the week numbers. @param {number} day */
function dayOfCalendar(day) {
  const calendar = calendarNow();
  const days = calendar ? daysIn(calendar) : [];
  const numbers = days.map((el) => Number(ownText(el)));
  return days[numbers.indexOf(day, numbers.indexOf(1) + day - 1)];
}

/** The one OK or Apply button in or around the calendar, if there is one. */
function confirmOfCalendar() {
  const around = selfAndAncestors(openCalendar ?? null).filter((el, i) => i === 0 || (!opening.wasOpen && hasOpened(el)));
  const buttons = around.slice(-1).flatMap((el) => selectDrawn(el, 'button')).filter((el) => /^(ok|apply|done|confirm)$/i.test(textAsRead(el)));
  return buttons.length === 1 ? buttons[0] : undefined;
}

function describeCalendarAgain() {
  const open = !!openCalendar?.isConnected && showsItself(openCalendar);
  return { open, confirms: open && !!confirmOfCalendar(), inDialog: selectDrawn(document, 'dialog, [aria-modal=true]').some(showsItself) };
}
