// Whether an element is the one that some words are about.

/**
 * Returns a caption elsewhere on the page that matches more of the words than the element's own surroundings do, or ''.
 * @param {Question} q
 * @param {string} said the words
 */
function inspectCaptions(q, said) {
  const words = captionWords(said);
  return inOnePass(() => {
    const found = probeAll(q);
    /** @param {string} text */
    const score = (text) => captionWords(text).filter((word, i, all) => words.includes(word) && all.indexOf(word) === i).length;
    const here = Math.max(0, ...found.slice(0, 20).map((el) => score(captionAround(el))));
    let best = { score: here, text: '' };
    for (const el of selectDeep(document, 'body *')) {
      const [caption] = foldSpace(ownTextRuns(el).join(' ')).split(':');
      // A caption counts only if all its words are in the sentence, and it stands beside a value.
      const all = captionWords(caption).filter((word) => word.length > 2);
      if (all.length <= best.score || all.some((word) => !words.includes(word)) || !isShown(el)) continue;
      const beside = ownTextRuns(el).join('').includes(':') || matchesCSS(el, 'dt,th,td,label,span,b,strong');
      const apart = !found.some((each) => each.contains(el));
      if (beside && apart && !closestAcross(el, `a,button,nav,select,${HEADINGS}`)) best = { score: all.length, text: clip(caption, 60) };
    }
    return best.text;
  });
}

/** @param {string} text @returns {string[]} */
function captionWords(text) {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** All that says what el is: its line, what stands before it, its column, and the names in the markup. @param {Element} el */
function captionAround(el) {
  const texts = [nameIfShown(el), targetPlace(el), roleOf(el)];
  let line = el;
  while (styleOf(line).display.startsWith('inline') && parentOf(line) && tagOf(parentOf(line) ?? el) !== 'body') line = parentOf(line) ?? el;
  const cell = closestDrawn(el, VALUE_HOLDERS);
  const before = nativeDOM.previousElement.call(cell ?? line);
  // What stands before it is its caption only if it has no value of its own.
  if (before && !/:\s*\S|\d/.test(fullText(before))) texts.push(leadingWords(before));
  texts.push(leadingWords(closestDrawn(el, ROWS) ?? line), ...namesOfColumn(placeInGrid(el)?.headers ?? []));
  for (let at = /** @type {Element | null} */ (el); at; at = parentOf(at)) {
    texts.push(testIdOf(at), ...['id', 'class', 'name', 'aria-label'].map((name) => attrOf(at ?? el, name) ?? ''));
  }
  return texts.join(' ');
}
