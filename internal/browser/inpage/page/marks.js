// An element's marks: the names that its markup gives it, in its classes, its id and its test id.

/** @typedef {{words: string[], css: string}} Mark */

const MARK_ATTRIBUTES = ['id', 'name', 'itemprop', 'icon', 'data-icon', 'data-test', 'data-test-id', 'data-cy', 'data-qa'];

/** Words at the end of a mark that do not change what it names: "price-label". */
const MARK_FILLERS = 'amount box container content el element inner label outer root text value wrap wrapper';

/** What a bundler adds to a class: "price_x7Yz2". */
const MARK_HASH = /_+(?=[a-z-]*[\dA-Z])[\w-]{5}(_\d+)?$/;

/** A class that a styling library has made up. */
const GENERATED_CLASS = /^(css|sc|svelte)-(?=.*[\dA-Z])\w+$|emotion-/;

/** "cartItem_price" is cart, item, price. @param {string} name */
function wordsOfMark(name) {
  return (name.replace(MARK_HASH, '').match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** The data attributes without a value, by which some libraries say what an element is: data-toast. @param {Element} el */
function flagsOf(el) {
  return Element.prototype.getAttributeNames.call(el).filter((name) => /^data-(?!v-)/.test(name) && attrOf(el, name) === '');
}

/** All the text that el's marks are made from, which is quicker to search than they are. @param {Element} el */
function markupOf(el) {
  return [tagOf(el), ...flagsOf(el), ...['class', ...MARK_ATTRIBUTES, ...findSettings.testIdAttributes].map((name) => attrOf(el, name) ?? '')].join(' ');
}

/** @param {Element} el @returns {Mark[]} */
function marksOf(el) {
  /** @type {Mark[]} */
  const marks = [];
  for (const name of [...findSettings.testIdAttributes, ...MARK_ATTRIBUTES]) {
    const value = attrOf(el, name);
    if (!isQuotable(value)) continue;
    const css = name === 'id' && looksHandWritten(value) ? `#${value}` : `[${name}=${quoteJS(value, '"')}]`;
    marks.push({ words: wordsOfMark(value), css });
  }
  for (const name of attrOf(el, 'class')?.split(/\s+/) ?? []) {
    // Skip a variant such as "hover:error", which applies only in some state.
    if (!isQuotable(name) || !/^[\w-]+$/.test(name) || GENERATED_CLASS.test(name)) continue;
    const stem = name.replace(MARK_HASH, '');
    marks.push({ words: wordsOfMark(name), css: stem === name ? `.${CSS.escape(name)}` : `[class*="${stem}"]` });
  }
  for (const name of flagsOf(el)) marks.push({ words: wordsOfMark(name.slice('data-'.length)), css: `[${CSS.escape(name)}]` });
  if (tagOf(el).includes('-')) marks.push({ words: wordsOfMark(tagOf(el)), css: CSS.escape(tagOf(el)) });
  return marks;
}

/**
 * The mark of el that has one of the words.
 * @param {Element} el
 * @param {string} words
 * @param {string} [fillers] if given, the word must be the mark's last but for these
 */
function markWith(el, words, fillers) {
  return oncePerPass(marksOf, el).find((mark) => {
    const at = mark.words.findLastIndex((word) => listHas(words, word));
    return at >= 0 && (fillers === undefined || mark.words.slice(at + 1).every((word) => listHas(fillers, word)));
  });
}
