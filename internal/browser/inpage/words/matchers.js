// The matchers that go by what a person sees. docs/ui.md says what each means.

/** @typedef {string | TextPattern} Wording */

/**
 * @typedef {object} WordCheck One call of a matcher.
 * @property {string} method
 * @property {(() => Element[]) | null} find Null for the page.
 * @property {any[]} args
 * @property {Record<string, any>} options
 * @property {boolean} [not]
 * @property {TextPattern} [caption] See captionOfLocator.
 */

/**
 * @typedef {object} WordSighting What a matcher saw.
 * @property {boolean} holds Before any negation.
 * @property {unknown} saw
 * @property {string} expected As it should be printed.
 * @property {string} [received] Likewise, if that is not `saw` in quotes.
 * @property {boolean} [absent] No element matched.
 * @property {boolean} [ambiguous] Several did, and one is needed.
 * @property {string} [doubt] Why the check fails both as it is and negated.
 */

const LIMITS = /** @type {Record<string, (difference: number) => boolean>} */ ({
  lessThan: (d) => d < 0,
  atMost: (d) => d <= 0,
  exactly: (d) => d === 0,
  atLeast: (d) => d >= 0,
  moreThan: (d) => d > 0,
});

/** @type {Record<string, (check: WordCheck, elements: Element[], ...args: any[]) => WordSighting>} */
const WORD_MATCHERS = {
  toBeShown(check, elements) {
    const holds = elements.some(check.find ? isShown : showsAnything);
    const saw = holds ? 'shown' : 'not shown';
    const doubt = holds && check.find && !check.not ? ofEvery(elements.filter(isShown), (el) => whyCovered(el) || whyNotLoaded(el)) : undefined;
    return { holds, saw, expected: 'shown', received: elements.length > 0 ? saw : undefined, absent: elements.length === 0, doubt };
  },

  /** @param {Wording | Wording[]} wanted */
  toShow(check, elements, wanted) {
    const expected = quoteWording(wanted);
    if (!check.find && (check.not || Array.isArray(wanted)) && !check.options.inFrame && !elements.some(showsAnything)) {
      return { holds: false, saw: '', expected, doubt: 'the page is blank' };
    }
    return ofSome(check.find ? elements.filter(isInSight) : elements, elements, expected, (shown) => {
      if (Array.isArray(wanted)) return showsInOrder(shown, wanted, check.options.upright);
      // A doubtful case fails either way: "Not saved" neither shows "Saved" nor lacks it.
      const sought = seek(wanted, check.not ? 'part' : 'claim');
      const lineOf = (/** @type {Element} */ el) => lineShownBy(el, sought, check);
      const odd = shown.find((el) => !lineOf(el) === !!check.options.every);
      const holds = !odd === !!check.options.every;
      const subject = odd ?? shown[0];
      const line = holds ? lineOf(subject) : '';
      const doubt = holds === !!check.not ? undefined : (holds ? doubtOfSighting : doubtOfDenial)(shown, wanted, sought, check);
      if (!check.find) return { holds, saw: line, received: holds ? undefined : 'no such words', doubt };
      const saw = line || (odd || shown.length === 1 ? readingOf(subject, check) : shown.slice(0, 21).map((el) => readingOf(el, check)));
      return { holds, saw, received: quoteReading(subject, saw), doubt };
    });
  },

  /** @param {Wording | Wording[]} wanted */
  toRead(check, elements, wanted) {
    const expected = quoteWording(wanted);
    /** @param {Element} el @param {Wording} text */
    const reads = (el, text) => {
      const typed = typeof text === 'string' && holdsTypedText(el);
      const sought = typed ? { ...seek(text, 'exact'), pattern: readingPattern(text, 'exact', '') } : seek(text, 'exact');
      return [...readingsOf(el, check), ...(check.options.firstLine ? titleLineOf(el) : [])].some((value) => isReadIn(sought, value));
    };
    const shown = fromTopDown(elements.filter(isInSight));
    if (Array.isArray(wanted)) {
      const holds = shown.length === wanted.length && shown.every((el, i) => reads(el, wanted[i]));
      return { holds, saw: shown.map((el) => (isPasswordField(el) ? '' : readingOf(el, check))), expected, absent: elements.length === 0 };
    }
    return (check.options.every ? ofSome : ofOne)(shown, elements, expected, () => {
      const odd = shown.find((el) => !reads(el, wanted));
      const saw = readingOf(odd ?? shown[0], check);
      return { holds: !odd, saw, received: quoteReading(odd ?? shown[0], saw), doubt: unnamedIconIn(shown) ?? (odd ? whyNearly(odd, wanted, check) : ofEvery(shown, whyIllegible)) };
    });
  },

  toMeasure(check, elements) {
    const { unit, dayFirst, sum } = check.options;
    const limits = Object.entries(check.options).filter(([name]) => Object.hasOwn(LIMITS, name));
    if (limits.length === 0) throw new SyntaxError(`toMeasure needs a limit: ${Object.keys(LIMITS).join(', ')}`);
    const expected = limits.map(([name, limit]) => `${name.replace(/[A-Z]/, (c) => ` ${c.toLowerCase()}`)} ${limit}${unit ? ` ${unit}` : ''}`).join(' and ');
    return (sum ? ofSome : ofOne)(elements.filter(isInSight), elements, expected, (shown) => {
      const [el] = shown;
      const saw = sum ? sumOfAmounts(shown.map((each) => readingOf(each, check)), languageOf(el)) : readingOf(el, check);
      const differences = limits.map(([, limit]) => differenceOf(saw, limit, { unit, dayFirst, language: languageOf(el) }));
      const holds = limits.every(([name], i) => LIMITS[name](differences[i]));
      return { holds, saw, received: quoteReading(el, saw), doubt: differences.some(Number.isNaN) ? 'the two cannot be compared' : ofEvery([el], whyIllegible) };
    });
  },

  /** @param {string} [direction] */
  toBeSorted(check, elements, direction) {
    const { as = 'natural', dayFirst } = check.options;
    return ofSome(fromTopDown(elements.filter(isInSight)), elements, `in ${direction ?? 'ascending or descending'} order`, (shown) => {
      const saw = shown.map((el) => readingOf(el, check)).filter((text) => /[^\s–—-]/.test(text));
      const language = languageOf(shown[0]);
      const { compare } = new Intl.Collator('en', { numeric: as === 'natural' });
      /** @param {string} a @param {string} b */
      const difference = (a, b) => (as === 'number' ? amountDifference(a, b, language, true) : as === 'date' ? dateDifference(a, b, dayFirst, dayFirst) : compare(a, b));
      const steps = saw.slice(1).map((text, i) => difference(text, saw[i]));
      const holds = (direction !== 'descending' && steps.every((step) => step >= 0)) || (direction !== 'ascending' && steps.every((step) => step <= 0));
      const doubt = saw.length === 0 ? 'there are no values' : [...steps, difference(saw[0], saw[0])].some(Number.isNaN) ? `not every value is a ${as} of the same kind` : undefined;
      return { holds, saw, doubt };
    });
  },

  /** @param {Wording} [wanted] */
  toHaveError: (check, elements, wanted) =>
    ofField(elements, wanted === undefined ? 'an error' : `the error ${quoteWording(wanted)}`, (field, messages) => {
      // A form that validates by script may show the browser's :user-invalid only by a style, so a negated check counts that too.
      if (wanted === undefined) return isMarkedWrong(field) || (!!check.not && matchesCSS(field, ':user-invalid')) || messages.some(({ tone }) => tone === 'error');
      const sought = seek(wanted, check.not ? 'part' : 'claim');
      return messages.some(({ text, tone }) => isReadIn(sought, text) && (check.not || tone === 'error' || tone === '' || isMarkedWrong(field)));
    }),

  /** @param {Wording} wanted */
  toHaveMessage: (check, elements, wanted) =>
    ofField(elements, `the message ${quoteWording(wanted)}`, (_, messages) => messages.some(({ text }) => isReadIn(seek(wanted, check.not ? 'part' : 'claim'), text))),

  toBeOpen: (_, elements) =>
    ofOne(elements.filter(isShown), elements, 'open', ([el]) => {
      const [toggle, holds] = [toggleOf(el) ?? el, isOpen(el)];
      if (holds === null) return { holds: false, saw: '', doubt: `${describeElement(el)} does not say whether it is open` };
      const panels = referencedBy(toggle, 'aria-controls').filter((panel) => fullText(panel).trim() && !liesIn(toggle, panel));
      const doubt = holds && panels.length > 0 && !panels.some(showsAnything) ? 'it says that it is open, but what it opens is not shown' : undefined;
      return { holds, saw: holds ? 'open' : 'closed', received: holds ? 'open' : 'closed', doubt };
    }),
};

/**
 * Carries out a matcher. It is in doubt while something that is on its way in or out would change the verdict.
 * @param {WordCheck} check
 * @returns {WordSighting}
 */
function judgeWord(check) {
  const judge = () => WORD_MATCHERS[check.method](check, check.find ? check.find() : childElementsOf(document), ...check.args);
  const [now, soon] = nowAndSoon(judge);
  const count = (/** @type {WordSighting} */ { saw }) => (Array.isArray(saw) ? saw.length : 0);
  const isPresence = check.method === 'toShow' || check.method === 'toBeShown';
  const sure = (!now.doubt || soon.doubt) && (isPresence ? now.holds || !soon.holds : count(soon) <= count(now));
  if (sure) return now;
  const [wanted] = check.args.flat();
  inOnePass(() => visitArriving((el) => !isPresence || wanted === undefined || seek(wanted, 'part').mayBeIn(el)));
  return { ...now, absent: false, doubt: 'it is neither shown nor surely gone' };
}

/** What ui.read returns for the one element that has a text or a value, or ''. @param {Element[]} elements @param {TextPattern} [caption] */
function readWord(elements, caption) {
  return inOnePass(() => {
    const shown = elements.filter(isInSight);
    return shown.length === 1 ? readingOf(shown[0], { caption }) : '';
  });
}

/** The frames that a person sees in this document. */
function framesInSight() {
  return inOnePass(() => selectDeep(document, 'iframe, frame').filter(isShown));
}

/** Whether el is shown, stands behind a widget that is, or would be if it were not empty. @param {Element} el */
function isInSight(el) {
  return isShown(el) || (matchesCSS(el, 'input, select, textarea') ? widgetFace(el) !== el && isShown(widgetFace(el)) : !fullText(el).trim() && isEmptyAndInSight(el));
}

/** The line or the value in which el shows what is sought, or ''. @param {Element} el @param {Sought} sought @param {WordCheck} check */
function lineShownBy(el, sought, check) {
  if (check.find && showsValue(el, check)) return plainText(shownValuesOf(el, check).find((value) => isReadIn(sought, value)) ?? '');
  const lines = partsOfRow(el).map((part) => (sought.whole ? holdersOf(part, sought).slice(0, 1).map(textAsRead).join() : lineWith(part, sought)));
  return lines.find(Boolean) ?? (check.options.fields ? typedIn(el).find((value) => isReadIn(sought, value)) : '') ?? '';
}

/** What the text fields in el hold, but for passwords. @param {Element} el */
function typedIn(el) {
  const fields = partsOfRow(el).flatMap((part) => selectDrawn(part, 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])'));
  return fields.filter((field) => !isPasswordField(field) && isShown(field)).map((field) => plainText(valuesOf(field)[0]));
}

/** @typedef {(shown: Element[]) => Omit<WordSighting, 'expected'>} ShownJudge */

/** Judges the elements that are shown. With none, the check fails even if it is negated. @param {Element[]} shown @param {Element[]} found @param {string} expected @param {ShownJudge} judge */
function ofSome(shown, found, expected, judge) {
  if (shown.length > 0) return { expected, ...judge(shown) };
  return { holds: false, saw: '', expected, received: found.length > 0 ? 'not shown' : undefined, absent: found.length === 0, doubt: found.length > 0 ? `${describeElement(found[0])} is not shown` : 'no element matches' };
}

/** @param {Element[]} shown @param {Element[]} found @param {string} expected @param {ShownJudge} judge @returns {WordSighting} */
function ofOne(shown, found, expected, judge) {
  return shown.length > 1 ? { holds: false, saw: '', expected, ambiguous: true, doubt: `${shown.length} elements match, and one is needed` } : ofSome(shown, found, expected, judge);
}

/** @param {Element[]} elements @param {string} expected @param {(field: Element, messages: ReturnType<typeof messagesOf>) => boolean} test */
function ofField(elements, expected, test) {
  return ofOne(elements.filter(isInSight), elements, expected, ([field]) => {
    const labels = labelTextsOf(field).map(foldSpace);
    const messages = messagesOf(field).filter(({ text }) => !labels.includes(plainText(text)) || isMarkedWrong(field) || labelsOf(field).every((label) => childElementsOf(label).length > 0));
    const saw = messages.map(({ text }) => plainText(text));
    return { holds: test(field, messages), saw, received: saw.length > 0 ? undefined : isMarkedWrong(field) ? 'marked as wrong, with no message' : 'no message' };
  });
}

/** @param {Element} el @param {{caption?: TextPattern}} check */
function readingsOf(el, { caption }) {
  const value = caption && !matchesCSS(el, FIELDS) && valueAfterCaption(el, caption);
  return value ? [value] : valuesOf(el);
}

/** @param {Element} el @param {{caption?: TextPattern}} check */
function readingOf(el, check) {
  return plainText(readingsOf(el, check)[0]).trim();
}

/** The first line of el if the others are lesser ones, as an address is under a name. Initials before it are a picture. @param {Element} el */
function titleLineOf(el) {
  const lines = textAsRead(el).replace(/^\p{Lu}{1,2}\n(?=.*\n)/u, '').split('\n');
  const texts = drawnTextsOf(el).filter((text) => text.data.trim());
  const [title, ...others] = lines.map((line) => {
    const at = texts.findIndex((text) => foldSpaceAndCase(line).startsWith(foldSpaceAndCase(text.data)));
    return texts.splice(0, at + 1).at(-1)?.parentElement;
  });
  if (!title || selfAndAncestors(title, el).some((at) => styleOf(at).textDecorationLine.includes('line-through'))) return [];
  const weighs = (/** @type {Element} */ line) => parseFloat(styleOf(line).fontSize) + Number(styleOf(line).fontWeight) / 1000;
  return others.length > 0 && others.every((line) => line && letteringOf(line) !== letteringOf(title) && weighs(line) <= weighs(title)) ? [lines[0]] : [];
}

/** Whether what el shows is a value, and not all of the text in it. @param {Element} el @param {WordCheck} check */
function showsValue(el, check) {
  if (el instanceof HTMLSelectElement) return !isListBox(el) || !controlText(el);
  return matchesCSS(el, `${FIELDS}, img, svg`) || (!!check.caption && valueAfterCaption(el, check.caption) !== '') || !/\S/.test(oncePerPass(rawTextOf, el)) || iconNameOf(el) !== '';
}

/** A field also shows the chips in its box. @param {Element} el @param {WordCheck} check */
function shownValuesOf(el, check) {
  const chips = el instanceof HTMLInputElement && matchesCSS(el, '[role=combobox], [aria-haspopup]') ? [faceText(el)] : [];
  return [...readingsOf(el, check), ...chips, ...chipTextsOf(el)];
}

/** @param {Element[]} places @param {Wording[]} wanted @param {boolean} [upright] @returns {Omit<WordSighting, 'expected'>} */
function showsInOrder(places, wanted, upright) {
  const spots = wanted.map((text) => places.flatMap((place) => holdersOf(place, seek(text, 'words'))));
  const odd = spots.findIndex((found) => found.length !== 1);
  if (odd >= 0) return { holds: false, saw: [], received: `${quoteWording(wanted[odd])} ${spots[odd].length} times`, doubt: 'each has to show once' };
  const each = spots.flat();
  /** @param {Element} a @param {Element} b */
  const liesAbove = (a, b) => (canvasOf(a) && canvasOf(b) ? readsBefore(a, b) && closestDrawn(a, ROWS) !== closestDrawn(b, ROWS) : isAbove(areasDrawn(canvasOf(a) ?? a)[0], areasDrawn(canvasOf(b) ?? b)[0]));
  const precedes = upright ? liesAbove : readsBefore;
  const saw = each.toSorted((a, b) => Number(readsBefore(b, a)) - Number(readsBefore(a, b))).map(textAsRead);
  return { holds: each.slice(1).every((el, i) => precedes(each[i], el)), saw };
}

/** @param {Element} el */
function languageOf(el) {
  const marked = closestDrawn(el, '[lang]');
  return (marked && attrOf(marked, 'lang')) || 'en';
}

/**
 * How far a text's number or date is above a limit, or NaN.
 * @param {string} text
 * @param {string | number} limit
 * @param {{unit?: string, dayFirst?: boolean, language: string}} how
 */
function differenceOf(text, limit, { unit, dayFirst, language }) {
  if (typeof limit === 'string' && (readDate(limit, true) || readDate(limit, false))) return dateDifference(text, limit, dayFirst, readDate(limit) ? undefined : dayFirst);
  const written = typeof limit === 'number' ? limit.toLocaleString(decimalSignOf(language) === '.' ? 'en' : 'de', { useGrouping: false, maximumFractionDigits: 20 }) : limit;
  const bare = readAmount(written, language)?.unit === '';
  return amountDifference(text, bare && unit ? `${written} ${unit}` : written, language, !bare || unit !== undefined);
}

/** @param {string} a @param {string} b @param {string} language @param {boolean} unitsCount */
function amountDifference(a, b, language, unitsCount) {
  const [first, second] = [readAmount(a, language), readAmount(b, language)];
  if (!first || !second) return NaN;
  return (unitsCount || scalesItsNumber(first.unit) ? valueInUnit(first, second.unit) : first.value) - second.value;
}

/** A date with no time of day is compared by its day alone. @param {string} a @param {string} b @param {boolean} [aDayFirst] @param {boolean} [bDayFirst] */
function dateDifference(a, b, aDayFirst, bDayFirst) {
  const [first, second] = [readDate(a, aDayFirst), readDate(b, bDayFirst)];
  if (!first || !second) return NaN;
  const timed = first.seconds !== undefined && second.seconds !== undefined;
  const [from, to] = [second, first].map(({ year, month, day, seconds }) => Date.UTC(year, month - 1, day, 0, 0, timed ? seconds : 0));
  return to - from;
}

/** A password is not printed, even one that is no declared secret. @param {Element} el @param {string | string[]} saw */
function quoteReading(el, saw) {
  return saw.length > 0 && isPasswordField(el) ? '(a password)' : matchQuote(saw);
}

/** @param {Wording | Wording[]} wanted @returns {string} */
function quoteWording(wanted) {
  if (Array.isArray(wanted)) return `[${wanted.map(quoteWording).join(', ')}]`;
  if (typeof wanted === 'string') return matchQuote(wanted);
  return wanted.regexp ? `/${wanted.text}/${wanted.flags ?? ''}` : matchQuote(wanted.text);
}
