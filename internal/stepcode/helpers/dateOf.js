/**
 * Reads a date such as 2027-03-14, 14 March 2027 or Mar 14, 2027.
 * @param {string} text
 */
function dateOf(text) {
  const names = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
  const name = /^(?:\w+day,? )?(?:\d\w* (?:of )?)?([a-z]{3})[a-z]*\.?(?: \d\w*)?,? \d{4}$/i.exec(text.trim());
  const [a, b, c] = (text.match(/\d+/g) ?? []).map(Number);
  let [year, month, day] = [0, 0, 0];
  if (name) [year, month, day] = [b, names.indexOf(name[1].toLowerCase()) + 1, a];
  else if (/^\s*\d{4}([-/.]\d\d?){2}\s*$/.test(text)) [year, month, day] = [a, b, c];
  else if (/^\s*(\d\d?[-/.]){2}\d{4}\s*$/.test(text) && (a > 12 || b > 12 || a === b)) {
    [year, month, day] = [c, Math.min(a, b), Math.max(a, b)];
  }
  if (!(month >= 1 && month <= 12) || new Date(year, month - 1, day).getDate() !== day) {
    throw new Error(`${text} is not a clear date; write it as in 2027-03-14`);
  }
  const parts = { yyyy: year, yy: year % 100, mm: month, dd: day, m: month, d: day };
  const has = (/** @type {string} */ part) => `(?=.*(?<!\\d)(?:${part})(?!\\d))`;
  return {
    year,
    month,
    day,
    /** Writes the date in a format such as dd/mm/yyyy. @param {string} format */
    as: (format) => format.replace(/y+|m+|d+/g, (part) => String(parts[/** @type {'d'} */ (part)]).padStart(part.length, '0')),
    /** Matches the date in any format. */
    shown: new RegExp(`^${has(`(?:\\d\\d)?${String(year).slice(2)}`)}(?:${has(`0?${month}`)}|(?=.*${names[month - 1]}))${has(`0?${day}`)}`, 'i'),
    /** Counts the months to it from the first that a heading names. @param {string} heading */
    monthsFrom(heading) {
      const shown = new RegExp(`(?<![a-z])(${names.join('|')})`, 'i').exec(heading)?.[1] ?? '';
      return (year - Number(/\d{4}/.exec(heading)?.[0])) * 12 + month - 1 - (shown ? names.indexOf(shown.toLowerCase()) : NaN);
    },
  };
}
