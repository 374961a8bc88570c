// What a page says about a field: its hints and its errors, the browser's own included.

/** The elements that may hold a field's messages: what describes it, its own box, and what follows that. @param {Element} field */
function surroundingsOf(field) {
  const css = 'input:not([type=hidden], [aria-hidden=true]), select, textarea';
  const others = (/** @type {Element} */ el) => (matchesCSS(el, css) ? [el] : selectDrawnOnce(el, css));
  const own = new Set([field, ...(boxesOf(field) ?? []), ...others(field)]);
  const sameChoice = (/** @type {Element} */ el) => matchesCSS(el, '[type=radio]') && attrOf(el, 'name') === attrOf(field, 'name');
  const isForeign = (/** @type {Element} */ el) => others(el).some((each) => !own.has(each) && !sameChoice(each) && isShown(each));
  const chain = selfAndAncestors(field);
  const box = chain[Math.max(0, chain.findIndex((el) => matchesCSS(el, 'form, main, body') || isForeign(el)) - 1)];
  const after = [];
  if (box === field || tagOf(box) === 'label') {
    for (const el of siblingsAfter(box).take(2)) {
      if (others(el).length > 0 || matchesCSS(el, 'label[for], button')) break;
      after.push(el);
    }
  }
  return [...referencedBy(field, 'aria-errormessage'), ...referencedBy(field, 'aria-describedby'), box, ...after];
}

/** The message that the browser itself has put on a field, or ''. @param {Element} field */
function browserErrorOf(field) {
  const input = /** @type {HTMLInputElement} */ (field);
  if (!matchesCSS(field, ':is(input, select, textarea):invalid') || input.form?.noValidate) return '';
  // reportValidity() shows the message and focuses the field, but does not set :user-invalid.
  return matchesCSS(field, ':user-invalid') || (matchesCSS(field, ':focus') && input.validity.customError) ? input.validationMessage : '';
}

/** The messages at a field. @param {Element} field @returns {{text: string, tone: string}[]} */
function messagesOf(field) {
  const isMessage = (/** @type {Element} */ el) =>
    ownTextRuns(el).some((run) => /[\p{L}\d]/u.test(run)) && !closestDrawn(el, 'button, select, textarea, [role=option], [contenteditable=true]');
  const texts = surroundingsOf(field).flatMap((el) => [el, ...selectDrawn(el, '*')]).filter(isMessage);
  const labels = labelsOf(field);
  const said = [...new Set(texts)].map((el) => ({ text: oncePerPass(seamedText, el), tone: labels.includes(el) ? '' : toneOf(el, field) }));
  return [...said, { text: browserErrorOf(field), tone: 'error' }].filter(({ text }) => /[\p{L}\d]/u.test(text));
}

/** Whether the field itself is marked as wrong. @param {Element} field */
function isMarkedWrong(field) {
  return matchesCSS(field, '[aria-invalid=true], .invalid, .is-invalid, .error') || browserErrorOf(field) !== '';
}

/**
 * What a text is marked or coloured as: "error", "success", "hint" or "".
 * @param {Element} text
 * @param {Element} [field] The marks of what also holds this field are not the text's.
 */
function toneOf(text, field) {
  for (const el of selfAndAncestors(text, document.body).slice(0, 4)) {
    if (field && liesIn(field, el)) break;
    if (markWith(el, ERROR_MARKS)) return 'error';
    if (markWith(el, 'success')) return 'success';
  }
  if (closestDrawn(text, '[role=alert]') || (isRedText(text) && !closestDrawn(text, 'a, label'))) return 'error';
  return markWith(text, 'description help helper hint') ? 'hint' : '';
}

/** @param {Element} el */
function isRedText(el) {
  const [red, green, blue] = oncePerPass(partsOfColour, styleOf(el).color);
  return red > 140 && green < red * 0.5 && blue < red * 0.55;
}

/** Returns red, green, blue and alpha. A canvas, which is slow to make, reads every other way to write a colour. @param {string} colour */
function partsOfColour(colour) {
  const [, red, green, blue, alpha = '1'] = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(colour) ?? [];
  if (red) return [Number(red), Number(green), Number(blue), Math.round(Number(alpha) * 255)];
  const context = oncePerPass(newColourProbe, document);
  if (!context) return [0, 0, 0, 0];
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = colour || 'transparent';
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}

function newColourProbe() {
  return new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
}
