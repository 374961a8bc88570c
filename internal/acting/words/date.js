// Dates: native fields, a field for each part, a format to type, and calendars.

/** @typedef {{ year: number, month: number, day: number }} WantedDate */

/** A date more than this many months away is typed, which is quicker than paging the calendar to it. */
const FAR_MONTHS = 24;

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} text
 * @param {WordOptions & { format?: string, open?: string, dayFirst?: boolean }} options
 */
async function setDateWord(kit, field, text, options = {}) {
  const { format, dayFirst, verify = true } = options;
  const widget = await takeWidget(kit, field, options, 'takeDate', text);
  const { date } = widget;
  if (!date) throw kit.failure({ reason: 'that is not a clear date; write it as in 2027-03-14' });
  if (widget.type === 'date') {
    await field.fill(writeDate(date, 'yyyy-mm-dd'));
  } else if (widget.segments) {
    for (const segment of widget.segments) await fillSegment(kit, kit.part(field, 'segment', segment.part), segment, date);
  } else if (format) {
    await typeByKeys(kit, field, writeDate(date, format), widget);
    await field.blur();
  } else {
    await pickDate(kit, field, widget, options.open ?? 'click');
  }
  if (!verify) return;
  const answer = await awaitKept(kit, field, 'dated', date, format ? format.startsWith('d') : (dayFirst ?? null));
  if (!answer.kept) throw lostInput(kit, 'the field does not keep the date', text, answer);
  // A text such as 3/9 does not say which number is the day. Save the order that the field uses, or fail if that is unknown.
  if (answer.dayFirst !== undefined && !kit.learn?.({ dayFirst: answer.dayFirst }) && date.day <= 12) {
    throw kit.failure({ reason: `the field shows ${asCode(answer.shown)}, which may be either of two dates; add dayFirst: true or false`, made: true });
  }
}

/**
 * @param {WantedDate} date
 * @param {string} format such as dd/mm/yyyy
 */
function writeDate({ year, month, day }, format) {
  return format.replace(/y+|m+|d+/g, (part) => String(part === 'yy' ? year % 100 : { y: year, m: month, d: day }[part[0]]).padStart(part.length, '0'));
}

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {{ part: string, tag: string, index: number }} segment
 * @param {WantedDate} date
 */
async function fillSegment(kit, field, { part, tag, index }, date) {
  const text = writeDate(date, { year: 'yyyy', month: 'mm', day: 'dd' }[part] ?? '');
  if (tag === 'select') {
    await field.selectOption(index < 0 ? text : { index });
  } else if (tag === 'input') {
    await field.fill(text);
  } else {
    await field.click();
    await kit.page.keyboard.type(text);
  }
}

/**
 * Opens the field's calendar, turns it to the month, and clicks the day.
 * @param {Kit} kit
 * @param {Locator} field
 * @param {any} widget
 * @param {string} open
 */
async function pickDate(kit, field, widget, open) {
  if (widget.disabled) await kit.expect(field).toBeEnabled();
  const root = documentOf(kit, field);
  const look = () => kit.inspect(root, 'calendar', widget.date);
  await kit.inspect(root, 'beforeOpening', widget.expanded || widget.calendarIsOpen);
  if (open === 'button') await kit.part(field, 'opener').click();
  else if (!widget.expanded && !widget.calendarIsOpen) await clickToOpen(kit, field);
  const calendar = await lookUntil(kit, kit.timeouts.expect, look, (now) => now && !now.moving);
  if (!calendar) throw await noCalendar(kit, root, widget, open);
  if (calendar.monthsToGo === null) throw kit.failure({ reason: 'the calendar does not name its month in English, with its year' });
  if (widget.takesText && Math.abs(calendar.monthsToGo) > FAR_MONTHS && calendar.takesKeys) await typeToTurn(kit, widget, look);
  await turnCalendar(kit, root, look);
  // While one month slides out the calendar has the days of two.
  await lookUntil(kit, kit.timeouts.expect, look, (now) => now && now.days <= calendar.days + 14);
  await kit.part(root, 'day', String(widget.date.day)).click();
  const closing = (/** @type {number} */ ms) => lookUntil(kit, ms, () => lookAgain(kit, root, 'calendarAgain'), (now) => !now.open);
  const after = await closing(calendar.confirms ? 0 : kit.timeouts.late);
  if (!after.open || (!after.confirms && after.inDialog)) return; // Escape might close the dialog
  await (after.confirms ? kit.part(root, 'confirm').click() : kit.page.keyboard.press('Escape'));
  await closing(kit.timeouts.late);
}

/**
 * The failure of a field that opens no calendar that can be read. It may take the date as text.
 * @param {Kit} kit
 * @param {Locator} root
 * @param {any} widget
 * @param {string} open
 */
async function noCalendar(kit, root, { takesText, format, opener, holdsDigits }, open) {
  const reason = 'no calendar opens';
  if (takesText && format) return kit.failure({ reason, retryWith: { format } });
  if (opener && open !== 'button') return kit.failure({ reason, retryWith: { open: 'button' } });
  if (holdsDigits) return kit.failure({ reason: 'no calendar can be read, and the field does not tell whether its day or its month comes first', hints: ['Write the date as the field does, with "type".'] });
  if (!(await kit.inspect(root, 'daysHaveOpened'))) return kit.failure({ reason });
  return kit.failure({ reason: 'its calendar cannot be read', retryWith: takesText ? { format: 'yyyy-mm-dd' } : undefined });
}

/**
 * Types the date, in each usual format unless the field tells its own, until the calendar follows.
 * @param {Kit} kit
 * @param {{ date: WantedDate, format: string }} widget
 * @param {() => Promise<any>} look
 */
async function typeToTurn(kit, { date, format }, look) {
  for (const each of format ? [format] : ['yyyy-mm-dd', 'mm/dd/yyyy', 'dd/mm/yyyy', 'dd.mm.yyyy']) {
    await retype(kit, writeDate(date, each));
    if ((await lookUntil(kit, kit.timeouts.late, look, (now) => now?.monthsToGo === 0))?.monthsToGo === 0) return;
  }
  await retype(kit, '');
}

/**
 * Clicks the calendar's arrows until it shows the month. It learns which way an unlabelled arrow goes by trying it.
 * @param {Kit} kit
 * @param {Locator} root
 * @param {() => Promise<any>} look
 */
async function turnCalendar(kit, root, look) {
  const settled = (/** @type {number} */ ms, /** @type {number | null} */ from) => lookUntil(kit, ms, look, (now) => now && now.monthsToGo !== null && now.monthsToGo !== from);
  /** @type {Map<number, number>} By how many months each arrow has turned it. */
  const turns = new Map();
  let calendar = await settled(kit.timeouts.expect, null);
  while (calendar?.monthsToGo !== 0) {
    const left = calendar?.monthsToGo;
    /** @type {number[]} */
    const arrows = left ? calendar.arrows : [];
    const arrow = arrows.find((each) => !turns.has(each) || turns.get(each) === Math.sign(left));
    if (arrow === undefined) throw kit.failure({ reason: 'nothing in the calendar turns it to that month' });
    await kit.part(root, 'arrow', String(arrow)).click();
    calendar = await settled(turns.has(arrow) ? kit.timeouts.expect : kit.timeouts.late, left);
    turns.set(arrow, left - calendar?.monthsToGo);
  }
}
