// Finding what a sentence mentions, so that folding spares it.

/** A word or phrase of the sentence, in lower case. @typedef {{text: string, whole: boolean}} MentionTerm */

/** Chinese, Japanese and Thai leave no space between words, so their terms are cut further. @param {string[]} terms @returns {MentionTerm[]} */
function mentionTerms(terms) {
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  /** @param {string} term */
  const wordsIn = (term) => [...new Intl.Segmenter('en', { granularity: 'word' }).segment(term)].flatMap((s) => (s.isWordLike ? s.segment : []));
  return [...new Set(terms.flatMap((term) => (unspaced.test(term) && !term.includes(' ') ? [term, ...wordsIn(term)] : term)))]
    .filter(Boolean)
    .slice(0, 60)
    .map((text) => ({ text, whole: !unspaced.test(text) }));
}

/** Where term starts a word of text, or -1. A number has to end there too: 12 is not 120. @param {string} text @param {MentionTerm} term */
function indexOfTerm(text, term) {
  for (let at = text.indexOf(term.text); at >= 0; at = text.indexOf(term.text, at + 1)) {
    if (!term.whole) return at;
    const joinedBefore = /[\p{L}\p{N}]/u.test(text[at - 1] ?? '');
    const joinedAfter = /^\d\d$/.test(text.slice(at + term.text.length - 1, at + term.text.length + 1));
    if (!joinedBefore && !joinedAfter) return at;
  }
  return -1;
}

/**
 * The places of the texts that the sentence most likely means, best first. A
 * term counts for more the fewer texts have it, and each term gets its best text.
 * @param {string[]} texts in lower case
 * @param {MentionTerm[]} terms
 * @param {number} most
 */
function bestMentioned(texts, terms, most) {
  const scores = new Float64Array(texts.length);
  const hitsByTerm = terms.map((term) => {
    const hits = [];
    for (let i = 0; i < texts.length; i++) if (indexOfTerm(texts[i], term) >= 0) hits.push(i);
    for (const i of hits) scores[i] += (texts[i].trim() === term.text ? 2 : 1) / hits.length;
    return hits;
  });
  /** @param {number} a @param {number} b */
  const better = (a, b) => scores[b] - scores[a] || a - b;
  const leaders = hitsByTerm.flatMap((hits) => (hits.length ? hits.reduce((a, b) => (better(a, b) < 0 ? a : b)) : []));
  // A word that is everywhere, such as the Delete in every row, singles nothing out.
  const rest = hitsByTerm.filter((hits) => hits.length <= most).flat();
  return [...new Set([...leaders.sort(better), ...rest.sort(better)])].slice(0, most);
}
