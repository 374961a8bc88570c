// Page text and locators as people and models read them.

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
  if (/password/i.test(el.autocomplete) || named.test(el.name) || named.test(el.id)) return true;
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

/** @type {Record<string, string>} */
const FINDER_METHODS = {
  text: 'getByText',
  label: 'getByLabel',
  placeholder: 'getByPlaceholder',
  alt: 'getByAltText',
  title: 'getByTitle',
  testid: 'getByTestId',
};

/** A locator as step code writes it after `page.`. @param {LocatorPart[]} parts @returns {string} */
function locatorSource(parts) {
  return parts.map(partSource).join('.');
}

/** @param {any} value a string, pattern, locator, number or boolean @returns {string} */
function argumentSource(value) {
  if (typeof value === 'string') return quoteJS(maskSecrets(value));
  if (Array.isArray(value)) return `page.${locatorSource(value)}`;
  if (typeof value !== 'object' || !value) return String(value);
  return value.regexp ? `/${maskSecrets(value.text)}/${value.flags ?? ''}` : argumentSource(value.text);
}

/** @param {LocatorPart} part */
function partSource({ kind, value, text, exact, options, other, index = 0, ...filters }) {
  /** @param {string} method @param {unknown[]} first @param {Record<string, unknown>} [named] */
  const call = (method, first, named = {}) => {
    const fields = Object.entries(named).flatMap(([k, v]) => (v === undefined ? [] : `${k}: ${argumentSource(v)}`));
    return `${method}(${[...first.map(argumentSource), ...(fields.length ? [`{ ${fields.join(', ')} }`] : [])].join(', ')})`;
  };
  switch (kind) {
    case 'role':
      return call('getByRole', [value], { name: text, exact: exact || undefined, ...options });
    case 'selector':
      return call('locator', [value]);
    case 'within':
      return call('locator', [other]);
    case 'and':
    case 'or':
      return call(kind, [other]);
    case 'filter':
      return call(kind, [], filters);
    case 'nth':
      return index === 0 ? 'first()' : index === -1 ? 'last()' : `nth(${index})`;
    default:
      return call(FINDER_METHODS[kind], [text], { exact: exact || undefined });
  }
}
