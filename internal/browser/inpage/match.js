// The matchers of expect.

/** @typedef {string | TextPattern} Wanted A string or an op.Pattern. */

/**
 * @typedef {object} Sighting What a matcher saw.
 * @property {boolean} holds Before any negation.
 * @property {unknown} saw
 * @property {string} expected As it should be printed.
 * @property {string} [received] Likewise, if that is not `saw` in quotes.
 * @property {boolean} [absent] No element matched.
 * @property {string} [doubt] Why the check fails both as it is and negated.
 */

/** @type {Record<string, (q: Question, ...args: any[]) => Sighting>} */
const MATCHERS = {
  toBeAttached: (q) => matchPresence(q, q.options.attached ?? true, ['attached', 'detached'], () => true),
  toBeVisible: (q) => matchPresence(q, q.options.visible ?? true, ['visible', 'hidden'], isVisible),
  toBeHidden: (q) => matchPresence(q, false, ['visible', 'hidden'], isVisible),
  toBeEnabled: (q) => matchState(!isDisabled(probeControl(probeOne(q))), q.options.enabled ?? true, ['enabled', 'disabled']),
  toBeDisabled: (q) => matchState(!isDisabled(probeControl(probeOne(q))), false, ['enabled', 'disabled']),
  toBeEditable: (q) => matchState(probeEditable(q, probeOne(q)), q.options.editable ?? true, ['editable', 'not editable']),

  toBeFocused(q) {
    const el = probeOne(q);
    const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
    return matchState(root.activeElement === el && document.hasFocus(), true, ['focused', 'not focused']);
  },

  toBeChecked(q) {
    const { checked, indeterminate } = q.options;
    if (indeterminate && checked !== undefined) throw new SyntaxError('checked and indeterminate cannot be asked for together');
    const el = probeOne(q);
    const state = probeChecked(q, el);
    if (indeterminate) return matchState(state === 'mixed', true, ['indeterminate', state ? 'checked' : 'unchecked']);
    const control = probeControl(el);
    return matchState(control instanceof HTMLInputElement && state === 'mixed' ? control.checked : state === true, checked ?? true, ['checked', 'unchecked']);
  },

  toBeEmpty(q) {
    const el = probeOne(q);
    const saw = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : (el.textContent ?? '').trim();
    return { holds: saw === '', saw, expected: 'empty', received: matchShownValue(el, saw) };
  },

  toBeInViewport(q) {
    const { ratio = 0 } = q.options;
    const expected = ratio ? `at least ${ratio} of it in the viewport` : 'in the viewport';
    const el = probeOptional(q);
    if (!el) return { holds: false, saw: 0, expected, absent: true };
    const shown = areaShown(el, q.view);
    const whole = areaSize(areaInTab(el.getBoundingClientRect(), q.view));
    const touches = el.getClientRects().length > 0 && shown.right >= shown.left && shown.bottom >= shown.top;
    const saw = whole > 0 ? areaSize(shown) / whole : Number(touches);
    return { holds: saw > 0 && saw > ratio - 1e-6, saw, expected, received: `${Number(saw.toFixed(3))} of it in the viewport` };
  },

  toHaveCount(q, count) {
    const found = probeAll(q);
    const saw = found.length;
    const countsWhatShows = q.parts?.flatMap((part) => (part.kind === 'within' ? part.other : part)).some(({ kind }) => kind === 'ui');
    const doubt = arriving.missed ? 'more may be about to show' : countsWhatShows ? inOnePass(() => ofEvery(found, whyCovered)) : undefined;
    return { holds: saw === count, saw, expected: String(count), received: String(saw), absent: saw === 0 && !arriving.missed, doubt };
  },

  toHaveText: (q, wanted) => matchEach(q, wanted, (el) => matchTextOf(q, el), { ...q.options, fold: true }),
  toContainText: (q, wanted) => matchEach(q, wanted, (el) => matchTextOf(q, el), { ...q.options, fold: true, part: true }),
  toHaveClass: (q, wanted) => matchEach(q, wanted, (el) => el.getAttribute('class') ?? '', {}),
  toContainClass: (q, wanted) => matchEach(q, wanted, (el) => el.getAttribute('class') ?? '', { classes: true }),
  toHaveAccessibleName: (q, wanted) => matchOne(nameOf(probeOne(q)), wanted, { ...q.options, fold: true }),
  toHaveTitle: (_, wanted) => matchOne(document.title, wanted, { fold: true }),
  toHaveURL: (q, wanted) => matchOne(location.href, wanted, q.options),

  toHaveValue(q, wanted) {
    const el = probeOne(q);
    const saw = probeValue(q, el);
    return { ...matchOne(saw, wanted, {}), received: matchShownValue(probeControl(el), saw) };
  },

  toHaveValues(q, wanted) {
    const el = probeControl(probeOne(q));
    if (!(el instanceof HTMLSelectElement) || !el.multiple) throw probeWrongKind(q, el, 'a <select multiple>');
    return matchList([...el.selectedOptions].map((option) => option.value), wanted, {});
  },

  toHaveAttribute(q, name, wanted) {
    const saw = probeOne(q).getAttribute(name);
    const any = wanted === undefined || wanted === null;
    const expected = any ? `the attribute ${name}` : quoteWording(wanted);
    if (saw === null) return { holds: false, saw, expected, received: `no attribute ${name}` };
    return { holds: any || matchText(saw, wanted, q.options), saw, expected };
  },

  toHaveCSS(q, name, wanted) {
    const { pseudo } = q.options;
    return matchOne(getComputedStyle(probeOne(q), pseudo && `::${pseudo}`).getPropertyValue(name), wanted, {});
  },
};

/**
 * Returns what the matcher saw, or ends the attempt.
 * @param {Question} q
 */
function matchOnce(q) {
  const { holds, saw, expected, received, absent, doubt } = (MATCHERS[q.method] ?? matchWord)(q, ...q.args);
  if (holds !== !!q.not && !doubt) return saw;
  throw new Unmet({
    cause: absent ? 'not found' : 'mismatch',
    reason: absent ? 'no element matches' : (doubt ?? 'the page shows something else'),
    unsure: !!doubt,
    expected: (q.not ? 'not ' : '') + expected,
    received: received ?? (absent ? 'no element' : matchQuote(saw)),
  });
}

/**
 * @param {boolean} state
 * @param {boolean} wanted
 * @param {[string, string]} words For true and for false.
 * @returns {Sighting}
 */
function matchState(state, wanted, [yes, no]) {
  const saw = state ? yes : no;
  return { holds: state === wanted, saw, expected: wanted ? yes : no, received: saw };
}

/**
 * A state that a missing element has too: it is neither attached nor visible.
 * @param {Question} q
 * @param {boolean} wanted
 * @param {[string, string]} words
 * @param {(el: Element) => boolean} test
 * @returns {Sighting}
 */
function matchPresence(q, wanted, words, test) {
  const el = probeOptional(q);
  const sighting = matchState(!!el && test(el), wanted, words);
  return el ? sighting : { ...sighting, absent: true, received: undefined };
}

/**
 * @typedef {object} Comparison
 * @property {boolean} [ignoreCase]
 * @property {boolean} [fold] White space is folded, except for a regular expression.
 * @property {boolean} [part] A part of the text is enough, and in a list some of the items.
 * @property {boolean} [classes] The wanted words must be among those of the text.
 */

/**
 * @param {string} text
 * @param {Wanted} wanted
 * @param {Comparison} how
 */
function matchText(text, wanted, how) {
  if (typeof wanted !== 'string' && wanted.reads) return textTest(wanted)(text);
  if (typeof wanted !== 'string' && wanted.regexp) {
    const flags = wanted.flags ?? '';
    return new RegExp(wanted.text, how.ignoreCase === undefined ? flags : flags.replace('i', '') + (how.ignoreCase ? 'i' : '')).test(text);
  }
  const [have, want] = [text, typeof wanted === 'string' ? wanted : wanted.text]
    .map((s) => (how.fold ? foldSpace(s) : s))
    .map((s) => (how.ignoreCase ? s.toLowerCase() : s));
  if (how.classes) return (want.match(/\S+/g) ?? []).every((name) => have.split(/\s+/).includes(name));
  return how.part ? have.includes(want) : have === want;
}

/**
 * @param {string} saw
 * @param {Wanted} wanted
 * @param {Comparison} how
 * @returns {Sighting}
 */
function matchOne(saw, wanted, how) {
  return { holds: matchText(saw, wanted, how), saw: how.fold ? foldSpace(saw) : saw, expected: quoteWording(wanted) };
}

/**
 * @param {string[]} texts
 * @param {Wanted[]} wanted
 * @param {Comparison} how
 * @returns {Sighting}
 */
function matchList(texts, wanted, how) {
  let found = 0;
  for (const text of texts) {
    if (found < wanted.length && matchText(text, wanted[found], how)) found++;
  }
  const holds = found === wanted.length && (!!how.part || texts.length === wanted.length);
  return { holds, saw: how.fold ? texts.map((text) => foldSpace(text)) : texts, expected: `[${wanted.map(quoteWording).join(', ')}]` };
}

/**
 * Compares the one element with one value, or all elements with a list.
 * @param {Question} q
 * @param {Wanted | Wanted[]} wanted
 * @param {(el: Element) => string} read
 * @param {Comparison} how
 * @returns {Sighting}
 */
function matchEach(q, wanted, read, how) {
  if (!Array.isArray(wanted)) return matchOne(read(probeOne(q)), wanted, how);
  const texts = probeAll(q).map(read);
  return { ...matchList(texts, wanted, how), absent: texts.length === 0 };
}

/**
 * @param {Question} q
 * @param {Element} el
 */
function matchTextOf(q, el) {
  return q.options.useInnerText && el instanceof HTMLElement ? el.innerText : fullText(el);
}

/**
 * A password is not printed, even one that is no declared secret.
 * @param {Element} el
 * @param {string} value
 */
function matchShownValue(el, value) {
  return value && el.matches('input[type=password]') ? '(a password)' : matchQuote(value);
}

/** @param {Question} q @returns {Sighting} */
function matchWord(q) {
  const { method, parts, args, options, not } = q;
  const sighting = judgeWord({ method, args, options, not, find: parts?.length === 0 ? null : () => probeAll(q), caption: captionOfLocator(parts ?? []) });
  if (sighting.ambiguous) probeOptional(q);
  return sighting;
}

/** The frames that toShow looks into. */
function keepFramesInSight() {
  return framesInSight().map(keep);
}

/**
 * Returns hints for a failed toShow: a hidden element that has the wanted text, and the most similar texts.
 * @param {Wanted} wanted
 * @returns {Hint[]}
 */
function wordMisses(wanted) {
  const pattern = typeof wanted === 'string' ? { text: wanted } : wanted;
  return inOnePass(() => {
    const [hidden] = findByText(document, pattern).filter((el) => !isShown(el));
    const lines = document.body ? piecesAsRead(document.body) : [];
    return [...(hidden ? [hint`${describeElement(hidden)} has them, but a person cannot see it`] : []), ...nearestHint('texts', pattern, lines)];
  });
}
