// Busy signs: a spinner, a class such as "loading", or the words "Saving…". A sign is
// named by a CSS selector, or by its word in quotation marks.

/** The words that a text begins with while work is under way. */
const SIGN_TEXT = /^\W*(please wait|in progress|queued|pending|(?:(?:up|down|re)?load|sav|send|submitt|process|search|runn|work|wait)ing|\p{L}+(?=[\p{L} ]{0,30}(?:…|\.\.\.)\s*$))(?!\p{L})/iu;

/**
 * Returns the word by which a text in el says that work is under way, such as "saving", if any.
 * @param {string} text @param {Element} el
 */
function signWordOf(text, el) {
  const word = text.length < 80 ? SIGN_TEXT.exec(text)?.[1].toLowerCase() : undefined;
  return word && word !== 'please wait' && /\p{L}\s+\p{L}+\s*$/u.test(text) && signPlaceNames(el) ? undefined : word;
}

/** Reports whether el is where "Loading dock" would be a name and not a sign: in a link, label, option or cell of a data row. @param {Element} el */
function signPlaceNames(el) {
  const cell = closestDrawn(el, 'td, th, [role=cell], [role=gridcell]');
  const inRecord = [...(cell?.parentElement?.children ?? [])].some((other) => other !== cell && other.textContent?.trim());
  return inRecord || !!closestDrawn(el, 'a[href]:not([href="#"], [role=button]), label, option:not(:only-child), [role=option]:not(:only-child)');
}

/** @param {string} sign */
function signShows(sign) {
  return inOnePass(() => {
    if (!sign.startsWith('"')) return selectDeep(document, sign).some(isVisible);
    const word = sign.slice(1, -1);
    return findByText(document, { text: word }).some((el) => ownTextRuns(el).some((run) => signWordOf(run, el) === word) && isVisible(el));
  });
}
