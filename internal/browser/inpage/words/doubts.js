// Why what a matcher saw may prove nothing. A check that is in doubt fails, whether it is negated or not.

/** If every element has a fault, describes that of the first. @param {Element[]} elements @param {(el: Element) => string} fault */
function ofEvery(elements, fault) {
  return elements.length > 0 && elements.every(fault) ? `a person cannot make it out: ${fault(elements[0])}` : undefined;
}

/** @param {Element} el */
function whyNotLoaded(el) {
  if (!(el instanceof HTMLImageElement) || !el.currentSrc || el.naturalWidth > 0 || isRecalled(el) || arriving.isCopy) return '';
  return el.complete ? 'the image has failed to load' : 'the image is still loading';
}

/** A cell whose value is an icon without a name may mean anything. @param {Element[]} elements */
function unnamedIconIn(elements) {
  const isMute = (/** @type {Element} */ el) => matchesCSS(el, VALUE_HOLDERS) && !textAsRead(el) && selectDrawn(el, CONTROLS).length === 0 && showsIcon(el);
  return elements.some(isMute) ? 'it shows an icon that has no name' : undefined;
}

/** Says why finding some words in the elements may prove nothing. @param {Element[]} shown @param {Wording} wanted @param {Sought} sought @param {WordCheck} check */
function doubtOfSighting(shown, wanted, sought, check) {
  const values = check.find ? shown.filter((el) => check.caption || matchesCSS(el, VALUE_HOLDERS)) : [];
  const holders = shown.slice(0, 50).flatMap(partsOfRow).flatMap((el) => {
    if (!check.find || !showsValue(el, check)) return holdersOf(el, sought);
    return lineShownBy(el, sought, check) ? [el] : [];
  });
  return ofEvery(holders, (el) => whyIllegible(el) || whyOpposite(el, wanted) || whyAcrossItems(el, sought) || whyStruckOut(el, values, sought) || (shown.includes(el) ? whyOnlyIcons(el) : whyOnlyInIconName(el, wanted)));
}

/** Says why not finding some words in the elements may prove nothing. @param {Element[]} shown @param {Wording} wanted @param {Sought} sought @param {WordCheck} check */
function doubtOfDenial(shown, wanted, sought, check) {
  const respelled = seekRespelled(wanted);
  const line = respelled && shown.values().map((el) => lineShownBy(el, respelled, check)).find(Boolean);
  if (line) return `it has the same amount in ${matchQuote(line)}`;
  if (!check.find) return undefined;
  return shown.flatMap(rowsLevelWith).some((row) => lineWith(row, sought)) ? 'the row goes on in the table beside it, which shows that' : unnamedIconIn(shown);
}

/** Objects to an amount that is struck out and has been replaced, as an old price is. @param {Element} holder @param {Element[]} values the elements of one value each @param {Sought} sought */
function whyStruckOut(holder, values, sought) {
  const value = values.find((el) => el !== holder && liesIn(holder, el));
  const struck = value && selfAndAncestors(holder, value).find((el) => el !== value && styleOf(el).textDecorationLine.includes('line-through'));
  if (!struck || !readAmount(textAsRead(struck))) return '';
  const rest = readText(value, (el) => (el === struck ? '' : undefined));
  return /\d/.test(rest) && !isReadIn(sought, rest) ? 'it is struck out, beside another amount' : '';
}

/**
 * Objects to denying that a value is what it only spells in another way, or has as a part: "$120.00" is not other than 120.
 * @param {Element} el
 * @param {Wording} wanted
 * @param {WordCheck} check
 */
function whyNearly(el, wanted, check) {
  if (!check.not || typeof wanted !== 'string' || !wanted.trim()) return undefined;
  const [saw, language] = [readingOf(el, check), languageOf(el)];
  if ([true, false].some((dayFirst) => dateDifference(saw, wanted, dayFirst, dayFirst) === 0)) return 'it may be the same date';
  if (holdsTypedText(el)) return undefined;
  if (!/\p{L}/u.test(saw + wanted) && amountDifference(saw, wanted, language, !!readAmount(wanted, language)?.unit) === 0) return 'it is the same amount';
  const { pattern } = seek(wanted, 'exact');
  const choices = el instanceof HTMLSelectElement ? [...el.selectedOptions].map((option) => option.label) : chipTextsOf(el);
  if (choices.some((choice) => pattern.test(choice))) return 'that is one of its values';
  return pattern.test(saw.split('\n')[0].replace(/ \(\d+\)$/, '')) ? 'it begins with just that' : undefined;
}

/** Objects to words that only name one of the icons of a place, as in a sidebar that is folded. @param {Element} place */
function whyOnlyIcons(place) {
  const isWordless = !matchesCSS(place, VALUE_HOLDERS) && !textAsRead(place);
  return isWordless && outermostOf(selectDrawn(place, CONTROLS).filter(isShown)).filter((el) => !onlyFieldIn(el)).length > 1 ? 'it has icons, and no words' : '';
}

/** Objects to words that are a small part of an icon's name, as "red-fox" is of "Open the run red-fox". @param {Element} el @param {Wording} wanted */
function whyOnlyInIconName(el, wanted) {
  if (typeof wanted !== 'string' || /\S/.test(oncePerPass(rawTextOf, el))) return '';
  const { pattern } = seek(wanted, 'words');
  const names = [el, ...selectDrawn(el, '*')].map(iconNameOf).filter((name) => pattern.test(name));
  const isPart = names.length > 0 && names.every((name) => name.split(' ').length > wanted.split(' ').length + 1);
  return isPart ? `it is only a part of the name of an icon, ${quoteWording(names[0])}` : '';
}

/** Objects to words that begin at the end of one card or row, and end in the next. @param {Element} holder @param {Sought} sought */
function whyAcrossItems(holder, sought) {
  const items = childElementsOf(holder).filter((el) => sought.mayTouch(el) && isItem(el)).slice(0, 200).map(piecesAsRead);
  const crosses = items.slice(1).some((pieces, i) => pieces.length > 1 && items[i].length > 1 && sought.pattern.test(`${items[i].at(-1)}\n${pieces[0]}`));
  return crosses ? 'it begins in one card or row, and ends in the next' : '';
}

/** Objects to a word that el has only as a part of its opposite: "Unpublished" does not contain "Published". @param {Element} el @param {Wording} wanted */
function whyOpposite(el, wanted) {
  if (typeof wanted === 'string' || wanted.reads !== 'part' || !/^\p{L}{4,}$/u.test(wanted.text)) return '';
  // Lower-case letters may be a search term, as "voice" is for "Invoice".
  const prefixes = /^\p{Lu}|(ed|id|ive|able|ete|ect)$/u.test(wanted.text) ? 'un|non-?|in|im|dis|de' : 'non-?';
  const [word, text] = [readingSource(wanted.text), textAsRead(el)];
  const isOpposite = new RegExp(word, 'i').test(text) && !new RegExp(`(?<!\\b(?:${prefixes})|${DENIAL})${word}`, 'i').test(text);
  return isOpposite ? `it is only a part of its opposite, ${matchQuote(text)}` : '';
}
