// Text compared as a person reads it. Nothing here touches the page.

/** What a reader does not see: direction marks, soft hyphens, and the hairline that text.js puts between elements. */
const UNSEEN = '\\u00ad\\u200a-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufeff';
/** The letters whose words stand apart. \p{L} would also take long to compile. */
const SPACED_LETTER = 'A-Za-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u04ff\\u1e00-\\u1eff';
const JOINER = '[-\\u2010\\u2011]';
const CURRENCY = '[$\\u00a3\\u00a5\\u20ac\\u20b9]';
const LOOKALIKES = ["'‘’ʼ´`′", '"“”„«»″', '-‐‑‒–—−'];
/** Matches a negation such as "not" or "has never been", which denies the words after it. */
const DENIAL = "\\b(?:not|never|no|cannot|partially|partly|\\w+n['\\u2019]t)(?: (?:be|been|being|get|yet|longer))* ";

/** @param {string} text */
function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The source of a pattern for text, without its edges. It has no quote, which Playwright's selectors would trip on. @param {string} text */
function readingSource(text) {
  /** @param {string} chars */
  const spelled = (chars) => chars.replace(/[^\w]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const chars = text.normalize().replace(new RegExp(`[${UNSEEN}]`, 'g'), '').trim().replaceAll('...', '…').match(/\s+|./gsu) ?? [];
  return chars.map((c, i) => {
    if (!c.trim()) return `[\\s${UNSEEN}]*\\s[\\s${UNSEEN}]*`;
    const alike = LOOKALIKES.find((set) => set.includes(c));
    const other = c === '…' ? '...' : c.normalize('NFD');
    const one = alike ? `[${spelled(alike)}]` : other === c ? spelled(c) : `(?:${spelled(c)}|${spelled(other)})`;
    return chars[i + 1]?.trim() ? `${one}[${UNSEEN}]*` : one;
  }).join('');
}

/**
 * The pattern behind ui.text and ui.words. None finds a number inside another.
 * @param {string} text
 * @param {string} how One of:
 *   exact: all of a text;
 *   text: the same, but for a label's colon or asterisk;
 *   words: whole words;
 *   claim: whole words, with no denial before them;
 *   start: the first words of a name, or those after a word such as "my" or "open";
 *   part: anywhere.
 */
function readingPattern(text, how, flags = 'i') {
  const source = readingSource(text);
  const blank = `\\s${UNSEEN}`;
  if (how === 'exact' || how === 'text') return new RegExp(`^[${blank}]*${source}[${blank}${how === 'text' ? '*:' : ''}]*$`, flags);
  if (!source) throw new SyntaxError('blank words would match any text');
  const bare = text.trim();
  const last = bare[bare.length - 1];
  const letter = new RegExp(`[${SPACED_LETTER}]`);
  // A bare number may touch its unit, as in "5kg", but "SKU-12" is not "SKU-12B".
  const isWordEdge = (/** @type {string} */ c) => how !== 'part' && (letter.test(c) || (/\d/.test(c) && letter.test(bare)));
  let before = /^\d/.test(bare) ? `(?<!\\d[.,]?|\\B[-\\u2212]${CURRENCY}?|(?<![\\w.])\\.)` : /^\p{Sc}/u.test(bare) ? '(?<!\\B[-\\u2212])' : '';
  // A hyphen between letters makes one word: "db" is not in "db-replica", nor "refundable" in "non-refundable".
  const joins = (/** @type {string} */ c) => how !== 'part' && letter.test(c);
  if (isWordEdge(bare[0])) before += `(?<![\\w${SPACED_LETTER}]${joins(bare[0]) ? `|[${SPACED_LETTER}]${JOINER}` : ''})`;
  // An address or a file name goes on after a dot: "a@b.com" is not in "x.a@b.com", nor in "a@b.com.invalid".
  if (how !== 'part' && /^\S+@\S/.test(bare)) before += '(?<!\\w[.+])';
  const longerName = how !== 'part' && /\w[.@]\w*[a-z]$/i.test(bare) ? '(?!\\.\\w)' : '';
  const longerVersion = how !== 'part' && /\d\.\d+\.\d+$/.test(bare) ? '(?!-[a-z])' : ''; // "1.2.0" is not "1.2.0-beta"
  const after = longerName + longerVersion + (/\d$/.test(bare) ? '(?![.,]?\\d)' : '') + (isWordEdge(last) ? `(?![\\w${SPACED_LETTER}]${joins(last) ? `|${JOINER}[${SPACED_LETTER}]` : ''})` : '');
  if (how === 'start') before = `(?:^[^a-z]*|\\b(?:my|your|open|show|view|toggle|with) )${before}`;
  // Lower-case words may be quoted from the middle of a sentence: "cannot be empty" does show "be empty".
  if (how === 'claim' && /^\p{Lu}|^\p{L}+$/u.test(bare)) before += `(?<!${DENIAL})`;
  // "0 of 4 selected" does not say that 4 are.
  if (how === 'claim' && /^\d+ (\S+ )?(\w+ed|done|left|read)$/i.test(bare)) before += '(?<!(?<![-\\u2013\\d])\\d+\\s?(?:of|out of|/)\\s?)';
  // An amount that stands alone in brackets is negative.
  if (how === 'claim' && /^\p{Sc}\d|^[\d,]+\.\d\d$/u.test(bare)) before += `(?<!(?:^|\\n|:\\s)\\(${CURRENCY}?)`;
  return new RegExp(before + source + after, flags);
}
