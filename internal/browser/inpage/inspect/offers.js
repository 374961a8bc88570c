// What a page offers to a sentence, for the built-in resolver.

const MOST_OFFERS = 300;

/** Whether a text can be pasted into a sentence as it is. @param {string} text */
function isPasteable(text) {
  return isQuotable(text) && text.length <= 50 && !/\{[{%#]|[`\\\p{Cc}]/u.test(text);
}

/** The words for where el is. @param {Element} el @returns {{place?: string, key?: string}} */
function placeOfOffer(el) {
  const item = closestAcross(el, 'tr,[role=row]') ?? (closestAcross(el, FURNITURE) ? null : itemAround(el));
  const key = item && keyTextsOf(item, el)[0]?.text;
  if (item && key && isPasteable(key)) return { place: { row: 'row', listitem: 'item' }[roleOf(item)] ?? 'card', key };
  /** @type {Record<string, string>} */
  const words = { banner: 'header', complementary: 'sidebar', contentinfo: 'footer', dialog: 'dialog', main: 'main content', navigation: 'navigation' };
  for (let above = parentOf(el); above; above = parentOf(above)) {
    const [heading] = matchesCSS(above, 'form,section,fieldset') ? selectCSS(above, 'h1,h2,h3,h4,legend') : [];
    const name = (matchesCSS(above, 'form,section,fieldset') && nameOf(above)) || (heading ? textAsRead(heading) : '');
    if (isPasteable(name)) return { place: tagOf(above) === 'form' ? 'form' : 'section', key: name };
    if (words[roleOf(above)]) return { place: words[roleOf(above)] };
  }
  return {};
}

/** @param {Element} el */
function offerOf(el) {
  const role = tagOf(el) === 'select' ? 'select' : roleOf(el) || (matchesCSS(el, 'input,[contenteditable]') ? 'textbox' : 'text');
  const isWorded = role !== 'heading' && !matchesCSS(el, `${CONTROLS}, [role=listbox]`);
  const said = isWorded ? textAsRead(el) : nameOf(el) || attrOf(el, 'placeholder') || attrOf(el, 'aria-placeholder') || '';
  const name = said.replace(/[\s*:]+$/, '');
  const typed = el instanceof HTMLInputElement && role === 'textbox' && !isPasswordField(el) ? el.value : '';
  const value = el instanceof HTMLSelectElement ? (el.selectedOptions[0]?.value ? el.selectedOptions[0] : el.options[1])?.label : typed;
  return { role: isWorded ? 'text' : role, name: isPasteable(name) ? name : '', value: value && isPasteable(value) ? value : '' };
}

/** The first few things at the locator, each with its place. @param {Question} q */
function inspectOffersAt(q) {
  return probeAll(q).slice(0, 5).map((el) => ({ ...offerOf(el), ...placeOfOffer(el) }));
}

/** The page's controls, headings and short texts. Those that share a name come with their place. */
function inspectOffers() {
  const controls = visibleUnder([document], `${PRESSED},${FIELDS},h1,h2`).slice(0, MOST_OFFERS);
  const texts = visibleUnder([document], 'p,span,div,td,dd,li,h3')
    .filter((el) => !childElementsOf(el).length && !closestAcross(el, PRESSED))
    .slice(0, MOST_OFFERS);
  const offers = [...controls, ...texts].map((el) => ({ el, offer: offerOf(el) })).filter(({ offer }) => offer.name);
  const byName = Map.groupBy(offers, ({ offer }) => `${offer.role} ${offer.name}`);
  return offers.map(({ el, offer }) => {
    const shared = offer.role !== 'text' && (byName.get(`${offer.role} ${offer.name}`)?.length ?? 0) > 1;
    return shared ? { ...offer, ...placeOfOffer(el) } : offer;
  });
}
