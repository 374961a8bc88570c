// Numbers and dates as people write them. Nothing here touches the page.

/** Units of one kind, each with its size. */
const UNIT_FAMILIES = /** @type {Record<string, number>[]} */ ([
  { b: 1, byte: 1, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30, tib: 2 ** 40 },
  { mg: 1e-3, g: 1, kg: 1e3 },
  { mm: 1e-3, cm: 1e-2, m: 1, km: 1e3 },
  { ml: 1e-3, cl: 1e-2, l: 1 },
  { ms: 1e-3, s: 1, sec: 1, second: 1, min: 60, minute: 60, h: 3600, hour: 3600, day: 86400, week: 604800 },
]);
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** @typedef {{value: number, unit: string}} Amount */

/**
 * Reads a text that has one number, such as "-$1,200.50", "($50.00)" or "1.200,50 €". Returns null for any other.
 * @param {string} text
 * @param {string} [language] decides whether 1.200 is above a thousand
 * @returns {Amount | null}
 */
function readAmount(text, language = 'en') {
  const found = /^(\D*?)(\d(?:[\d.,]|['’\s](?=\d{3}(?!\d)))*|[.,]\d+)(\D*)$/.exec(text.trim());
  if (!found) return null;
  const [, before, written, after] = found;
  const digits = written.replace(/['’\s]|[.,]$/g, '');
  const signs = digits.match(/[.,]/g) ?? [];
  /** @type {string | undefined} */
  let point = signs.at(-1);
  if (signs.length > 1 && signs[0] === point) point = undefined;
  else if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) && point !== decimalSignOf(language)) point = undefined;
  const at = point ? digits.lastIndexOf(point) : digits.length;
  const whole = digits.slice(0, at);
  if (!/^(\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3})$/.test(whole)) return null; // a version or a date
  const bracketed = /^\P{Ll}*\(\P{Ll}*$/u.test(before) && /^\P{Ll}*\)\P{Ll}*$/u.test(after);
  if (bracketed && !/[.,\p{Sc}]/u.test(text)) return null; // "(5)" may as well be a count
  const negative = /(^|[^\p{L}])[-−–]\s?(\p{Sc}|\p{Lu}{3}\s?)?\s?$|^[-−–]/u.test(before) || /^\s?\p{Sc}?[-−]$/u.test(after) || bracketed;
  const value = Number(`${whole.replace(/\D/g, '') || 0}.${digits.slice(at + 1) || 0}`);
  return { value: negative ? -value : value, unit: unitOf(before + after) };
}

/**
 * The ways to write a text that has one amount, the shortest first: "$1200" is also "$1,200.00". It is empty for any other text.
 * @param {string} text
 */
function spellingsOf(text) {
  const [, before, after] = /^(\D*?)(?<![\p{L}#])(?!0\d)[.,]?\d.*?(\D*)$/u.exec(text) ?? [];
  const amount = before === undefined ? null : readAmount(text);
  if (!amount || Math.abs(amount.value) >= 1e15) return [];
  const [whole, decimals = ''] = String(Math.abs(amount.value)).split('.');
  const spellings = [['', '.'], ['', ','], [',', '.'], ['.', ','], [' ', ',']].flatMap(([group, point]) =>
    [decimals, decimals.padEnd(2, '0')].map((end) => before + whole.replace(/\B(?=(\d{3})+$)/g, group) + (end && point + end) + after));
  return [...new Set(spellings)];
}

/** @param {string} language */
function decimalSignOf(language) {
  try {
    return /\d(\D)\d/.exec((1.5).toLocaleString(language))?.[1] ?? '.';
  } catch {
    return '.'; // the page names no real language
  }
}

/** @param {string} text all that stands around a number */
function unitOf(text) {
  return (text.toLowerCase().match(/\p{L}+|[^-−–+()\s.:\p{L}]/gu) ?? []).map((word) => word.replace(/(?<=\p{L}{3})s$/u, '')).join(' ');
}

/** Whether a number is meaningless without this unit, as in 2 MB or 1.2k. @param {string} unit */
function scalesItsNumber(unit) {
  return unit.split(' ').some((word) => /^(k|bn|thousand|[mb]illion)$/.test(word) || UNIT_FAMILIES.some((family) => Object.hasOwn(family, word)));
}

/** The value of an amount in another unit, or NaN. @param {Amount} amount @param {string} unit */
function valueInUnit(amount, unit) {
  if (amount.unit === unit) return amount.value;
  const sizes = UNIT_FAMILIES.find((family) => Object.hasOwn(family, unit) && Object.hasOwn(family, amount.unit));
  return sizes ? Number(((amount.value * sizes[amount.unit]) / sizes[unit]).toPrecision(14)) : NaN;
}

/**
 * Reads a text with a date, such as "2027-03-14" or "14 Mar 2027, 9:30 pm". Returns null for any other,
 * and for one such as 3/4/2027 unless it is told the order.
 * @param {string} text
 * @param {boolean} [dayFirst]
 * @returns {{year: number, month: number, day: number, seconds?: number} | null}
 */
function readDate(text, dayFirst) {
  const [clock = '', hour, minute, second = '0', half] = /(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\b\.?)?(?:z|\s?[+-]\d\d:?\d\d)?/i.exec(text) ?? [];
  const rest = text.replace(clock, ' ');
  const numbers = rest.match(/\d+/g) ?? [];
  const [a, b, c] = numbers.map(Number);
  const named = MONTHS.findIndex((name) => new RegExp(`(^|[^a-z])${name}`, 'i').test(rest)) + 1;
  if (numbers.length !== (named ? 2 : 3) || !numbers.some((number) => number.length === 4)) return null;
  let [year, month, day] = named ? [Math.max(a, b), named, Math.min(a, b)] : [a, b, c];
  if (!named && a <= 31) {
    const first = dayFirst ?? (a > 12 || a === b || /\d\.\d/.test(rest) ? true : b > 12 ? false : undefined);
    if (first === undefined) return null;
    [year, month, day] = first ? [c, b, a] : [c, a, b];
  }
  if (month < 1 || month > 12 || new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) return null;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return { year, month, day, seconds: clock ? hours * 3600 + Number(minute) * 60 + Number(second) : undefined };
}

/** The sum of amounts, as text. Blanks are skipped, and units must agree. @param {string[]} texts @param {string} language */
function sumOfAmounts(texts, language) {
  const amounts = texts.filter((text) => /[^\s–—-]/.test(text)).map((text) => readAmount(text, language));
  const unit = amounts[0]?.unit ?? '';
  const sum = amounts.reduce((all, amount) => all + (amount ? valueInUnit(amount, unit) : NaN), amounts.length ? 0 : NaN);
  return Number.isNaN(sum) ? 'not all of them are numbers of one kind' : `${Number(sum.toFixed(6))} ${unit}`.replace('.', decimalSignOf(language)).trim();
}
