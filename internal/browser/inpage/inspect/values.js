// Values, for the built-in resolver.

/** The unit of the number that an element shows, or ''. @param {Question} q */
function inspectUnit(q) {
  const el = probeOne(q);
  return maskSecrets(readAmount(readingOf(el, { caption: captionOfLocator(q.parts ?? []) }), languageOf(el))?.unit ?? '');
}

/** What toRead would compare, for each element. @param {Question} q */
function inspectReadings(q) {
  return probeAll(q).slice(0, 200).map((el) => (isPasswordField(el) ? '' : clip(readingOf(el, { caption: captionOfLocator(q.parts ?? []) }), 200)));
}

/** The tone of each text at the locator. @param {Question} q */
function inspectTones(q) {
  return probeAll(q).map((text) => toneOf(text));
}
