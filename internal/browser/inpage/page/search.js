// Searching for text as a person reads it. Reading is slow, so a test of the raw text first rules out most of the page.

/**
 * @typedef {object} Sought
 * @property {RegExp} pattern
 * @property {boolean} whole The pattern is for all of a text.
 * @property {boolean} [brief] The text is short enough to be found in abridgedText.
 * @property {(el: Element) => boolean} mayBeIn False only if el surely does not have it.
 * @property {(el: Element) => boolean} mayTouch False only if el has no word of it.
 */

/** A part with more raw text than this, and none of the words that are sought, is not read. */
const WORTH_SKIPPING = 200;
/** How much of each end of a long block may belong to words that begin or end outside it. */
const EDGE_LENGTH = 200;

/**
 * @param {string | TextPattern} wanted
 * @param {string} how to read a plain string; see readingPattern
 * @returns {Sought}
 */
function seek(wanted, how) {
  const { text, regexp, flags, reads = how } = typeof wanted === 'string' ? /** @type {TextPattern} */ ({ text: wanted }) : wanted;
  if (regexp) return { pattern: new RegExp(text, flags?.replace(/[gy]/g, '')), whole: false, mayBeIn: () => true, mayTouch: () => true };
  // Elements may meet at any sign, and between a letter and a digit.
  const sources = (text.match(/\p{L}+|\d/gu) ?? []).slice(0, 20).map((word) => readingSource(word));
  const words = [...new Set(sources)].map((source) => new RegExp(source, 'i'));
  const inTurn = sources.map((source) => new RegExp(source, 'gi'));
  /** Most rows of a table have a 4 and a 0, but few have 4, 0, 0 in that order. @param {string} raw */
  const hasInOrder = (raw) => {
    let at = 0;
    return inTurn.every((word) => {
      word.lastIndex = at;
      return word.test(raw) && (at = word.lastIndex) >= 0;
    });
  };
  /** The elements that have one of the words in a value or an attribute, with their ancestors. */
  const speakers = () => {
    const says = (/** @type {Element} */ el) => `${'value' in el ? el.value : ''} ${['alt', 'aria-label', 'title', 'label'].map((name) => attrOf(el, name) ?? '').join(' ')}`;
    const all = selectDeep(document, 'input, textarea, [alt], [aria-label], [title], [label]');
    return withAncestors(all.filter((el) => words.some((word) => word.test(says(el)))));
  };
  const has = (/** @type {Element} */ el) => (/** @type {RegExp} */ word) => word.test(oncePerPass(rawTextOf, el));
  return {
    pattern: readingPattern(text, reads),
    whole: reads === 'text' || reads === 'exact',
    brief: text.length < EDGE_LENGTH / 2,
    mayBeIn: (el) => hasInOrder(oncePerPass(rawTextOf, el)) || oncePerPass(speakers, document).has(el),
    mayTouch: (el) => words.length === 0 || words.some(has(el)) || oncePerPass(speakers, document).has(el),
  };
}

/** Seeks words in any spelling of their amount. Returns null if they have none. @param {string | TextPattern} wanted @returns {Sought | null} */
function seekRespelled(wanted) {
  const { text, regexp } = typeof wanted === 'string' ? /** @type {TextPattern} */ ({ text: wanted }) : wanted;
  const spellings = regexp ? [] : spellingsOf(text);
  if (spellings.length === 0) return null;
  return { ...seek(spellings[0], 'part'), pattern: new RegExp(spellings.map((each) => readingPattern(each, 'words').source).join('|'), 'i') };
}

/** All the text in the tree that is drawn in el, shown or not. @param {Element} el @returns {string} */
function rawTextOf(el) {
  if (!usesShadows()) return nativeDOM.textContent.call(el) ?? '';
  return drawnChildrenOf(el).map((node) => (node instanceof Element ? oncePerPass(rawTextOf, node) : node instanceof Text ? node.data : '')).join('');
}

/** @param {Sought} sought @param {string} seamed */
function isReadIn(sought, seamed) {
  return sought.pattern.test(seamed) || (sought.pattern.test(plainText(seamed)) && !seamed.includes(TEXT_SEAM));
}

/** The line of el's text that has what is sought, or ''. @param {Element} el @param {Sought} sought */
function lineWith(el, sought) {
  if (!sought.mayBeIn(el)) return '';
  const text = readText(el, (part) => (oncePerPass(rawTextOf, part).length > WORTH_SKIPPING && !sought.mayTouch(part) ? '\n¶\n' : undefined));
  const found = sought.pattern.exec(text);
  if (!found) return isReadIn(sought, text) ? plainText(text) : '';
  const start = Math.max(text.lastIndexOf('\n', found.index) + 1, found.index - 100);
  const end = found.index + found[0].length;
  return foldSpace(plainText(text.slice(start, end) + text.slice(end, end + 100).split('\n')[0]));
}

/** The smallest elements at or under el that show what is sought. @param {Element} el @param {Sought} sought @returns {Element[]} */
function holdersOf(el, sought) {
  if (holdsNoText(el) || !sought.mayBeIn(el) || !(isRecalled(el) || isDrawn(el))) return [];
  const inner = drawnChildrenOf(el).flatMap((node) => (node instanceof Element ? holdersOf(node, sought) : []));
  if (inner.length > 0) return inner;
  // No child has the text alone, so it must span children. Test only their edges, or every level would read all the text again.
  const mayCross = !sought.brief || oncePerPass(rawTextOf, el).length <= WORTH_SKIPPING || isRecalled(el) || isReadIn(sought, oncePerPass(abridgedText, el));
  if (!sought.whole) return mayCross && lineWith(el, sought) ? [el] : [];
  // <li>Milk<button>Delete</button></li> has the text "Milk", which no element holds alone.
  const isOwn = (/** @type {Node} */ node) => node instanceof Text && sought.pattern.test(node.data) && (isRecalled(el) || shownBoxesOf(node, el).length > 0);
  const short = mayCross && oncePerPass(rawTextOf, el).length < 20 * WORTH_SKIPPING;
  return (short && isReadIn(sought, oncePerPass(seamedText, el))) || (!isLigature(el) && drawnChildrenOf(el).some(isOwn)) ? [el] : [];
}

/** el's seamed text, without the middle of each long block in it. @param {Element} el @returns {string} */
function abridgedText(el) {
  const isLongBlock = (/** @type {Element} */ part) => oncePerPass(rawTextOf, part).length > WORTH_SKIPPING && !/^(inline|contents)/.test(styleOf(part).display) && controlText(part) === undefined;
  return readText(el, (part) => (isLongBlock(part) ? edgesOf(oncePerPass(abridgedText, part)) : undefined));
}

/** @param {string} text */
function edgesOf(text) {
  return text.length > 2 * EDGE_LENGTH ? `${text.slice(0, EDGE_LENGTH)}\n¶\n${text.slice(-EDGE_LENGTH)}` : text;
}

/** holdersOf, for the root of a search. @param {SearchRoot} root @param {Sought} sought */
function holdersUnder(root, sought) {
  return (root instanceof Element ? [root] : childElementsOf(root)).flatMap((el) => holdersOf(el, sought));
}

/** Whether el shows any text at all. @param {Element} el @returns {boolean} */
function showsAnything(el) {
  if (holdsNoText(el) || !isDrawn(el)) return false;
  if (matchesCSS(el, 'img, svg, canvas, video, iframe, input, select, textarea')) return isShown(el);
  return drawnChildrenOf(el).some((node) => (node instanceof Element ? showsAnything(node) : node instanceof Text && /\S/.test(node.data) && shownBoxesOf(node, el).length > 0));
}
