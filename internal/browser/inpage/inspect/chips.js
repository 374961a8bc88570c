// The chips in which a field shows several values.

/**
 * Returns the way from a field to the box of its chips, and from one chip's text to what removes it.
 * @param {Question} q
 * @param {string} name
 */
function inspectChip(q, name) {
  const field = probeOne(q);
  const bare = (/** @type {string} */ text) => foldSpace(text.replace(/[×✕✖]/g, ''));
  let box = field;
  const textsIn = (/** @type {Element} */ root) => withDescendants(root).filter((el) => bare(ownText(el)) === name && isSeen(el) && !closestAcross(el, '[role=option]:not([tabindex])'));
  for (let depth = 0; depth < 4 && textsIn(box).length === 0; depth++) {
    const above = box.parentElement;
    // Further out, the words would be another field's.
    if (!above || selectDeep(above, WIDGET_FIELDS).filter(isSeen).length > 1 || matchesCSS(above, 'body, form')) return null;
    box = above;
  }
  const texts = textsIn(box);
  if (texts.length !== 1) return null;
  const removes = (/** @type {Element} */ el) => /[×✕✖]|remove|delete|close|clear|cancel/i.test(`${ownText(el)} ${nameOf(el)} ${attrOf(el, 'class')}`);
  for (let chip = /** @type {Element | null} */ (texts[0]); chip && chip !== box && bare(innerTextOf(chip)) === name; chip = chip.parentElement) {
    const remover = selectDeep(chip, '*').find((el) => isSeen(el) && !liesIn(texts[0], el) && removes(el));
    if (remover) return { box: pathBetween(field, box), remover: pathBetween(texts[0], remover) };
  }
  return null;
}
