// Finds secrets in text, by the rules of the Go package internal/secret, which
// gives the reasons. One list of cases tests both.

/** @typedef {{ c: string, start: number, end: number }} SecretChar */
/** @typedef {{ chars: SecretChar[], at: Map<string, number[]>, shown: number }} PageSecret */

const SECRET_MASK = '«secret»';

/** @param {string} listed The values as a JSON list, or nothing. @returns {PageSecret[]} */
function readSecrets(listed) {
  return /** @type {string[]} */ (JSON.parse(listed || '[]')).map((value) => {
    const chars = secretFold(secretChars(value));
    const at = new Map();
    chars.forEach(({ c }, i) => at.set(c, [...(at.get(c) ?? []), i]));
    return { chars, at, shown: /^https?:\/\/[^/@]*\//.exec(value)?.[0].length ?? 0 };
  });
}

/** @param {string} text @returns {SecretChar[]} One for each UTF-16 unit. */
function secretChars(text) {
  return text.split('').map((c, start) => ({ c, start, end: start + 1 }));
}

/** @param {SecretChar[]} chars */
function secretFold(chars) {
  return chars.filter(({ c }) => (c > ' ' && c < '\x7f') || !/[\s\p{Cf}]/u.test(c)).map(({ c, start, end }) => ({ c: c.toUpperCase().toLowerCase(), start, end }));
}

/** @returns {[RegExp, (escape: string) => string][]} */
function secretEncodings() {
  /** @param {string} escape */
  const url = (escape) => {
    if (escape === '+') return ' ';
    const bytes = Uint8Array.from(escape.slice(1).split('%'), (hex) => parseInt(hex, 16));
    return new TextDecoder(bytes.length > 1 ? 'utf-8' : 'latin1').decode(bytes);
  };
  /** @param {string} escape */
  const string = (escape) => (escape.length > 2 ? String.fromCharCode(parseInt(escape.slice(2), 16)) : escape[1].replace(/[nrt]/, ' '));
  /** @param {string} escape */
  const entity = (escape) => {
    const code = Number(escape.slice(1, -1).replace('#', '0'));
    const named = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'", '&nbsp;': ' ' }[escape];
    return named ?? (code <= 0x10ffff ? String.fromCodePoint(code) : escape);
  };
  const percent = /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}/gi;
  return [
    [percent, url],
    [new RegExp(`\\+|${percent.source}`, 'gi'), url],
    [/\\(?:u[\da-f]{4}|x[\da-f]{2}|[^\w\s]|[nrt])/gi, string],
    [/&#?\w{1,10};/g, entity],
  ];
}

/** Returns the text and what decoding makes of it. @param {string} text */
function secretReadings(text) {
  const readings = new Map([[text, secretChars(text)]]);
  if (!/[%+\\&]/.test(text)) return readings.values();
  const encodings = secretEncodings();
  for (const [source, chars] of readings) {
    if (readings.size >= 100) break;
    for (const [escapes, decode] of encodings) {
      const decoded = source.replace(escapes, decode);
      if (readings.has(decoded)) continue;
      const next = [];
      let done = 0;
      for (const { index, 0: escape } of source.matchAll(escapes)) {
        while (done < index) next.push(chars[done++]);
        done += escape.length;
        for (const c of decode(escape).split('')) next.push({ c, start: chars[index].start, end: chars[done - 1].end });
      }
      readings.set(decoded, next.concat(chars.slice(done)));
    }
  }
  return readings.values();
}

/** @param {SecretChar[]} text @param {PageSecret} secret @returns {[number, number][]} */
function secretMatches(text, { chars, at, shown }) {
  /** @param {SecretChar[]} run */
  const gaps = (run) => run.filter((char, i) => i > 0 && run[i - 1].end < char.start).length;
  /** @param {number} i */
  const joined = (i) => i > 0 && i < text.length && text[i - 1].end >= text[i].start && /^[\p{L}\p{Nd}]+$/u.test(text[i - 1].c + text[i].c);
  /** @param {string} piece */
  const telling = (piece) => piece.length >= 16 || (piece.length >= 8 && /\p{L}/u.test(piece) && /\p{Nd}/u.test(piece));
  /** @type {[number, number][]} */
  const found = [];
  for (let i = 0; i < text.length; i++) {
    for (const j of at.get(text[i].c) ?? []) {
      if (i > 0 && j > 0 && text[i - 1].c === chars[j - 1].c) continue;
      let [from, to] = [i, i];
      while (to < text.length && text[to].c === chars[j + to - i]?.c) to++;
      const whole = to - from === chars.length;
      if (!whole && to - from < 8) continue;
      if (!whole || (chars.length < 8 && gaps(text.slice(from, to)) > gaps(chars))) {
        if (!whole) from += Math.max(shown - j, 0);
        while (from < to && joined(from)) from++;
        while (from < to && joined(to)) to--;
        if (to - from < chars.length && !telling(text.slice(from, to).map(({ c }) => c).join(''))) continue;
      }
      found.push([text[from].start, text[to - 1].end]);
    }
  }
  return found;
}

/** Returns the stretches of text that show a secret or its mask, in order and apart. @param {string} text */
function findSecrets(text) {
  if (findSettings.secrets.length === 0) return [];
  const readings = [...secretReadings(text)].map(secretFold);
  const found = readings.flatMap((chars) => findSettings.secrets.flatMap((secret) => secretMatches(chars, secret)));
  if (/[-()]/.test(text)) {
    const ungrouped = readings[0].filter(({ c }) => !'-()'.includes(c));
    found.push(...findSettings.secrets.filter(({ chars }) => chars.length >= 8).flatMap((secret) => secretMatches(ungrouped, secret)));
  }
  if (found.length === 0) return [];
  for (const { index } of text.matchAll(new RegExp(SECRET_MASK, 'g'))) found.push([index, index + SECRET_MASK.length]);
  /** @type {[number, number][]} */
  const merged = [];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** @param {string} text */
function maskSecrets(text) {
  return findSecrets(text).reduceRight((masked, [start, end]) => masked.slice(0, start) + SECRET_MASK + masked.slice(end), text);
}

/**
 * Runs look while more values count as secrets. Those that nobody declared are hidden from pictures, but not from checks.
 * @template T
 * @param {PageSecret[]} more
 * @param {() => T} look
 */
function withMoreSecrets(more, look) {
  const declared = findSettings.secrets;
  findSettings.secrets = [...declared, ...more];
  try {
    return look();
  } finally {
    findSettings.secrets = declared;
  }
}

/** Returns the keys and values of the document's local and session storage. */
function storedValues() {
  try {
    return [localStorage, sessionStorage].flatMap((storage) => Object.entries(storage)).filter(([, value]) => value.length < 100_000);
  } catch {
    return []; // a sandboxed or blank document has no storage
  }
}

function passwordHasFocus() {
  const el = probeFocused();
  return !!el && isPasswordField(el);
}

function focusedValue() {
  const el = probeFocused();
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : '';
}
