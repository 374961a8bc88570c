// Methods that read the page or wait for it.

/** @type {Record<string, (q: Question, ...args: any[]) => unknown>} */
const READS = {
  title: () => document.title,
  count: (q) => probeAll(q).length,
  textContent: (q) => probeOne(q).textContent,
  allTextContents: (q) => probeAll(q).map((el) => el.textContent ?? ''),
  allInnerTexts: (q) => probeAll(q).map((el) => (el instanceof HTMLElement ? el.innerText : '')),
  inputValue: (q) => probeValue(q, probeOne(q)),
  getAttribute: (q, name) => probeOne(q).getAttribute(name),
  isVisible: (q) => readShows(q),
  isHidden: (q) => !readShows(q),
  isEnabled: (q) => !isDisabled(probeControl(probeOne(q))),
  isDisabled: (q) => isDisabled(probeControl(probeOne(q))),
  isChecked: (q) => probeChecked(q, probeOne(q)) === true,

  recall: trailRecall,
  pictureSubject,
  pictureMask,

  readWidget: (q, name, args) => readWidget(probeAll(q), name, args),

  'ui.read'(q) {
    const found = probeAll(q);
    const text = readWord(found, captionOfLocator(q.parts ?? []));
    if (text) return text;
    const el = probeOne(q);
    throw new Unmet({ cause: 'hidden', reason: `${describeElement(el)} shows no text or value` });
  },

  innerText(q) {
    const el = probeOne(q);
    if (!(el instanceof HTMLElement)) throw probeWrongKind(q, el, 'an HTML element; use textContent');
    return el.innerText;
  },

  boundingBox(q) {
    const el = probeOne(q);
    if (el.getClientRects().length === 0) return null;
    const { left, top, right, bottom } = areaInTab(el.getBoundingClientRect(), q.view);
    return { x: left, y: top, width: right - left, height: bottom - top };
  },

  waitFor(q) {
    const { state = 'visible' } = q.options;
    if (state === 'visible') probeVisible(q);
    else if (state === 'attached') probeOne(q);
    else {
      const el = probeOptional(q);
      const lingers = el && (state === 'detached' || isVisible(el));
      if (lingers) throw new Unmet({ cause: 'timeout', reason: `${describeElement(el)} is still ${state === 'hidden' ? 'visible' : 'attached'}` });
    }
  },

  /** @param {Wanted} wanted */
  waitForURL(_, wanted) {
    if (matchText(location.href, wanted, {})) return;
    throw new Unmet({ cause: 'timeout', reason: 'the page did not get there', expected: quoteWording(wanted), received: matchQuote(location.href) });
  },

  enterFrame(q) {
    const el = probeOne(q);
    if (!(el instanceof HTMLElement) || !el.matches('iframe, frame')) throw probeWrongKind(q, el, 'an <iframe>');
    return { element: keep(el), view: areaViewInside(el, q.view) };
  },
};

/** @param {Question} q */
function readShows(q) {
  const el = probeOptional(q);
  return !!el && isVisible(el);
}
