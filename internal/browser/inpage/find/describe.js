// Page text as people and models read it.

/**
 * Masks secrets and then shortens text to max characters. In the other order,
 * the cut could leave a piece of a secret that no pattern would recognise.
 * @param {string} text
 * @param {number} max
 */
function clip(text, max) {
  const masked = maskSecrets(text);
  if (masked.length <= max) return masked.toWellFormed();
  const head = masked.slice(0, Math.max(0, max - 1)).replace(/[\ud800-\udbff]$/, '');
  return `${head.toWellFormed()}…`;
}

/** Spells out the characters that could break a line or steer a terminal, and icon glyphs. @param {string} text */
function escapeControls(text) {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\ue000-\uf8ff]/gu, (c) =>
    c === '\n' ? '\\n' : `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A JavaScript string literal. @param {string} text @param {string} [mark] */
function quoteJS(text, mark = "'") {
  return mark + escapeControls(text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`)) + mark;
}

/** Whether el holds a password, also one that a "show" button has turned into plain text. @param {Element} el */
function isPasswordField(el) {
  if (!(el instanceof HTMLInputElement)) return false;
  if (el.type === 'password') return true;
  if (el.type !== 'text') return false;
  const named = /(^|[^a-z])(password|passwd|pwd)(\d|[_-]?(confirm\w*|again))?\]?$/i;
  if (/password/i.test(el.getAttribute('autocomplete') ?? '') || named.test(el.name) || named.test(el.id)) return true;
  const captions = [...labelTextsOf(el), el.placeholder];
  if (captions.some((caption) => /\bpass(word|phrase|code)\b(?! hint)/i.test(caption))) return true;
  return listHas('disc circle square', styleOf(el).getPropertyValue('-webkit-text-security'));
}

/** A short preview of el, such as `<button id="pay" disabled>Pay now</button>`. @param {Element} el */
function describeElement(el) {
  const tag = tagOf(el);
  const hidesValue = isPasswordField(el);
  const telling = ['id', ...findSettings.testIdAttributes, 'role', 'type', 'name', 'aria-label', 'href', 'disabled'];
  /** @param {Attr} attribute */
  const rank = ({ name }) => (telling.includes(name) ? telling.indexOf(name) : telling.length);
  const attributes = [...nativeDOM.attributes.call(el)]
    .filter(({ name }) => name !== 'style' && !name.startsWith('on') && !(hidesValue && name.includes('value')))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, value }) => ` ${clip(name, 40)}${value && `="${clip(foldSpace(value), 40).replaceAll('"', "'")}"`}`);
  const start = `<${tag}${attributes.slice(0, 5).join('')}${attributes.length > 5 ? ' …' : ''}>`;
  if (listHas('area br col embed hr img input link meta source track wbr', tag)) return escapeControls(start);
  const text = clip(foldSpace(fullText(el)), 50) || (childElementsOf(el).length ? '…' : '');
  return escapeControls(`${start}${text}</${tag}>`);
}

/** A line of a failure, in pieces: each is a text and then perhaps a locator, which Go prints. @typedef {{text: string, locator?: LocatorPart[]}[]} Hint */

/** The tag of a template that makes a hint. @param {TemplateStringsArray} texts @param {...(string | number | LocatorPart[])} values @returns {Hint} */
function hint(texts, ...values) {
  return texts.map((text, i) => {
    const value = values[i] ?? '';
    return Array.isArray(value) ? { text, locator: value } : { text: text + value };
  });
}

/**
 * Returns a string or a list of them as step code would write it, shortened, and safe on a terminal.
 * @param {unknown} value
 * @returns {string}
 */
function matchQuote(value) {
  if (Array.isArray(value)) {
    const shown = 20;
    const rest = value.length > shown ? `, and ${value.length - shown} more` : '';
    return `[${value.slice(0, shown).map(matchQuote).join(', ')}${rest}]`;
  }
  const escaped = clip(String(value), 300)
    .replace(/['\\]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}
