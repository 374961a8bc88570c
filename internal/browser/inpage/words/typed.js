// Whether a field has kept what was typed into it.

/** The separators that an input mask may add or drop. */
const MASK_SIGNS = /[\s(),/+$€£%]|(?!^)-/g;
/** One number and nothing else, as it would be typed. With a leading zero it is a code. */
const TYPED_NUMBER = /^[-−]?\p{Sc}?(0|[1-9]\d{0,14}|[1-9]\d{0,2}([.,]\d{3})+)([.,]\d+)?\s?[%\p{Sc}]?$/u;
/** Of a longer text, an editor may draw only the last few lines. */
const DRAWN_LINES = 20;
/** How far from a field's box its chips may be, in pixels. */
const CHIP_REACH = 48;

/** @type {{ near: string[], all: string[] } | undefined} Those parts of what is entered that showed before. */
let notedTexts;

/** @param {Element} el */
function typedText(el) {
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : textAsRead(el);
}

/** @param {Element} el @param {string} text @param {boolean} mayBeChips */
function describeTextField(el, text, mayBeChips) {
  if (mayBeChips) noteTexts(el, text);
  const boxes = boxesFor(el, text);
  return boxes ? { boxes: boxes.length, filled: boxes.some((box) => box.value) } : {};
}

/** The row of boxes that a text is spread over. One that fits the first box leaves its neighbours alone. @param {Element} el @param {string} text */
function boxesFor(el, text) {
  const boxes = boxesOf(el);
  if (!boxes) return null;
  const room = boxes[0].maxLength;
  if (room === 1 || (room > 0 && text.length > room)) return boxes;
  // Each box of a code may have room for all of it, so that it can be pasted.
  return boxes.length >= 4 && text.length >= boxes.length && boxes.every((box) => box.value.length <= 1) ? boxes : null;
}

/**
 * @param {Element[]} found
 * @param {string} text
 * @param {boolean} mayBeChips
 */
function judgeTyped(found, text, mayBeChips) {
  // A field may be found by something that typing changes, such as its placeholder.
  const focus = probeFocused();
  const el = found.length === 1 ? probeControl(found[0]) : focus && matchesCSS(focus, WIDGET_FIELDS) ? focus : undefined;
  if (!el) return { gone: true };
  const field = /** @type {HTMLInputElement} */ (el);
  if (field.value === text && !editorOf(el)) return { kept: true };
  const boxes = boxesOf(el);
  const editor = matchesCSS(el, 'input, textarea') ? editorOf(el) : el;
  const shown = editor ? textAsRead(editor) : (boxes ?? [field]).map((box) => box.value).join('');
  const answer = { boxes: !!boxes, maxLength: field.maxLength, shown: isPasswordField(el) && shown ? undefined : shown };
  if (isPasswordField(el)) return { ...answer, kept: shown === text };
  if (editor) return { ...answer, kept: editorKeeps(text, shown) };
  const language = field.type === 'number' ? 'en' : languageOf(el);
  if ([shown, field.value].some((each) => keepsText(text, each, language)) || completes(field, text)) return { kept: true };
  const asChips = mayBeChips && becameChips(field, text);
  return { ...answer, kept: asChips, asChips };
}

/**
 * Whether shown is what was typed, perhaps in another case or with other separators. A number must be the same number.
 * @param {string} typed
 * @param {string} shown
 * @param {string} language
 */
function keepsText(typed, shown, language) {
  const amount = TYPED_NUMBER.test(typed.trim()) && readAmount(shown, language);
  // A typed 1.200 may mean 1200 or 1.2. A card number is too long to be compared as a number.
  if (amount && amount.value < 1e15) return [language, 'en'].some((each) => readAmount(typed, each)?.value === amount.value);
  const source = maskedSource(typed);
  if (!source) return !/[\p{L}\d]/u.test(shown);
  // Around digits, letters are a unit or the blanks of a mask.
  const [around, prefix] = /\p{L}/u.test(typed) ? ['[^\\p{L}\\d]*', '(https?://)?'] : ['\\D*', '(\\+\\d{1,3}\\D+)?'];
  return new RegExp(`^${prefix}${around}${source}${around}$`, 'iu').test(shown.normalize());
}

/** The source of a pattern for text with any separators between its characters. @param {string} text */
function maskedSource(text) {
  const kept = [...text.normalize().trim().replace(MASK_SIGNS, '')].map((c) => (c === '.' ? '.,/' : c.replace(/[\\\]^[-]/, '\\$&')));
  return kept.map((set, i) => (i ? `[^\\p{L}\\d${set}]*[${set}]` : `[${set}]`)).join('');
}

/** An editor may number its lines, and turn marks such as # into a style. @param {string} typed @param {string} shown */
function editorKeeps(typed, shown) {
  const all = typed.split('\n').map(maskedSource).filter(Boolean);
  const lines = all.length > DRAWN_LINES ? all.slice(-3) : all;
  if (!typed.trim()) return !/\p{L}/u.test(shown);
  return lines.every((line) => new RegExp(`(?<![\\p{L}\\d])${line}(?![\\p{L}\\d])`, 'iu').test(shown.normalize()));
}

/** Whether a field has finished the last word, as in "Lisbon" for "lis". @param {HTMLInputElement} field @param {string} text */
function completes(field, text) {
  const offers = field.selectionStart === text.length || matchesCSS(field, '[role=combobox], [aria-autocomplete]');
  return offers && /\p{L}$/u.test(text) && field.value.toLowerCase().startsWith(text.toLowerCase());
}

/** Whether each thing that was typed is a new chip beside the field, or is still in it. @param {HTMLInputElement} field @param {string} text */
function becameChips(field, text) {
  const left = field.value.trim();
  const isKept = (/** @type {string} */ piece) => piece === left || hasGained(field, piece, 'near');
  const pieces = text.split(/[,;]/).map(foldSpace).filter(Boolean);
  const kept = pieces.length > 0 && pieces.every((piece) => isKept(piece) || piece.split(' ').every(isKept));
  return kept && text.trim().endsWith(left) && attrOf(field, 'aria-invalid') !== 'true';
}

/** @param {Element} el @param {string} entered */
function noteTexts(el, entered) {
  notedTexts = textsAround(el, entered);
}

/**
 * Whether text shows as a whole more often, near the field or on the page, than when noteTexts ran.
 * @param {Element} el
 * @param {string} text
 * @param {'near' | 'all'} where
 */
function hasGained(el, text, where) {
  const pattern = readingPattern(text, 'exact');
  const count = (/** @type {string[]} */ texts) => texts.filter((each) => pattern.test(each)).length;
  return !!notedTexts && count(textsAround(el, text)[where]) > count(notedTexts[where]);
}

/**
 * The page's texts that are parts of what was entered, such as chips. Options, menus and alerts are left out.
 * @param {Element} field
 * @param {string} entered
 */
function textsAround(field, entered) {
  const lettersOf = (/** @type {string} */ text) => text.replace(/[^\p{L}\d]/gu, '').toLowerCase();
  const letters = lettersOf(entered);
  const isPart = (/** @type {Node} */ node) => node instanceof Text && /\S/.test(node.data) && letters.includes(lettersOf(node.data));
  const face = widgetFace(field);
  const box = face.getBoundingClientRect();
  /** @type {{ near: string[], all: string[] }} */
  const texts = { near: [], all: [] };
  for (const el of selectDrawn(document, 'body, body *, :host *')) {
    if (!drawnChildrenOf(el).some(isPart) || holdsNoText(el) || closestDrawn(el, 'select, [role=alert], [role=menu], [role=option]:not([tabindex])')) continue;
    if (liesInList(el)) continue;
    const inside = liesIn(el, face);
    const isOffer = !inside && (closestDrawn(el, 'a[href], h1, h2, h3, [role=option]') || selfAndAncestors(el).some((above) => floats(above) && !liesIn(field, above)));
    for (const node of drawnChildrenOf(el)) {
      const [line] = node instanceof Text && isPart(node) ? shownBoxesOf(node, el) : [];
      if (!line) continue;
      const text = /** @type {Text} */ (node).data.replace(ORNAMENTS, '');
      texts.all.push(text);
      const apart = Math.max(line.top - box.bottom, box.top - line.bottom);
      // Under a field, a list is its suggestions unless each entry can be removed.
      const listed = !inside && line.top >= box.bottom && closestDrawn(el, 'li, tr, button, [role=button]') && !oncePerPass(chipsOf, field).some((chip) => liesIn(el, chip));
      if (inside || (apart <= CHIP_REACH && !isOffer && !listed)) texts.near.push(text);
    }
  }
  return texts;
}

/** @param {Element} el */
function floats(el) {
  return /^(absolute|fixed)$/.test(styleOf(el).position);
}
