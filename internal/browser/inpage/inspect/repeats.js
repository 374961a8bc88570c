// Things that a page repeats, such as products in plain divs, for the built-in resolver.

/** Words at the end of a mark that only say that the thing is one of many: "product-card". */
const REPEAT_FILLERS = 'box card container entry item pod preview root row tile wrapper';

/** The outermost runs of like things under el. @param {Element} el @returns {Element[][]} */
function runsUnder(el) {
  if (matchesCSS(el, FURNITURE)) return [];
  const members = oncePerPass(likeChildrenOf, el);
  const run = [...members];
  const others = shownChildrenOf(el).flatMap((child) => (members.has(child) ? [] : runsUnder(child)));
  // A grid's lines hold nothing but the things.
  const inner = run.flatMap(shownChildrenOf);
  const isLines =
    inner.length > run.length && !matchesCSS(run[0], 'tr,li,[role=row]') && new Set(inner.map(shapeOf)).size === 1 && inner.every((each) => childElementsOf(each).length);
  return run.length ? [isLines ? inner : run, ...others] : others;
}

/** Whether the place shows a run of like things. @param {Question} q */
function inspectHasRepeats(q) {
  return inspectedRoots(q).some((root) => runsUnder(root instanceof Element ? root : document.body).length > 0);
}

/**
 * The things that a word such as "product" means: those marked with it, or else
 * the one run in a place that is marked, labelled or headed with its plural.
 * @param {Question} q
 * @param {string} one
 * @param {string} many
 * @returns {{parts: LocatorPart[] | null, role?: string} | null} with a role, parts is the table or list that holds them
 */
function inspectRepeated(q, one, many) {
  const roots = inspectedRoots(q);
  const all = contentUnder(roots).filter((el) => !closestAcross(el, 'nav,footer,button'));
  const markOf = (/** @type {Element} */ el) => markWith(el, one, REPEAT_FILLERS)?.css ?? '';
  const marked = all.filter((el) => markOf(el) && !closestAcross(el, `${FURNITURE},${FIELDS}`) && isVisible(el) && textAsRead(el));
  const groups = [...Map.groupBy(marked, markOf)].sort((a, b) => b[1].length - a[1].length);
  if (groups.length) {
    const [[css, group]] = groups;
    const [members, holders] = [new Set(group), new Set(group.flatMap((each) => selfAndAncestors(each)))];
    const related = (/** @type {Element} */ el) => holders.has(el) || selfAndAncestors(el).some((above) => members.has(above));
    return marked.every(related) ? { parts: chooseForAll(outermostOf(group), roots, () => css) } : null;
  }
  const places = [...roots.filter((root) => root instanceof Element), ...all].flatMap((el) => placeOfMany(el, one, many) ?? []);
  const answers = innermostOf([...new Set(places)]).flatMap((place) => thingsIn(place, roots) ?? []);
  return answers.length === 1 ? answers[0] : null;
}

/** The place that el says holds such things, or null. @param {Element} el @param {string} one @param {string} many */
function placeOfMany(el, one, many) {
  const says = (/** @type {string} */ text) => {
    const words = [...(text.toLowerCase().match(/\p{L}+/gu) ?? [])];
    return words.length <= 4 && (words.includes(many) || words.join(' ').endsWith(`${one} list`));
  };
  const isTitle = matchesCSS(el, 'h1,h2,h3,h4,caption,[role=heading]') || markWith(el, 'title', '');
  const isPlace =
    markWith(el, many, `${MARK_FILLERS} grid list table`) ||
    oncePerPass(marksOf, el).some(({ words }) => words.at(-2) === one && listHas('grid list table', words.at(-1) ?? '')) ||
    says(attrOf(el, 'aria-label') ?? '');
  // An empty list has no height.
  const shows = () => isVisible(el) || (matchesCSS(el, 'ul,ol') && isRendered(el));
  if (!(isTitle || isPlace || tagOf(el) === 'th') || !shows()) return null;
  if (tagOf(el) === 'th') return textAsRead(el).toLowerCase() === one ? closestAcross(el, 'table') : null;
  if (!isTitle) return el;
  if (!says(textAsRead(el))) return null;
  for (let above = parentOf(el); above; above = parentOf(above)) {
    const follows = (/** @type {Element} */ other) => el.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
    if (matchesCSS(above, 'table')) return above;
    const [next] = inDocumentOrder([...collectionsIn(above), ...runsUnder(above).map(([first]) => parentOf(first) ?? first)].filter(follows));
    const between = (/** @type {Element} */ other) => follows(other) && other.compareDocumentPosition(next) === Node.DOCUMENT_POSITION_FOLLOWING;
    if (next) return visibleUnder([above], 'h1,h2,h3').some(between) ? null : next;
    if (runsUnder(above).some(([first]) => parentOf(first) === above && follows(first))) return above;
  }
  return null;
}

/** The tables and lists of content at or under el. @param {Element} el */
function collectionsIn(el) {
  const css = 'table:has(td),ul,ol,[role=grid],[role=table],[role=list]';
  return matchesCSS(el, `table,${css}`) ? [el] : outermostOf(visibleUnder([el], css).filter((each) => !closestAcross(each, FURNITURE)));
}

/** @param {Element} place @param {SearchRoot[]} roots */
function thingsIn(place, roots) {
  const runs = runsUnder(place);
  if (runs.length > 1) return null;
  const collections = collectionsIn(place).filter((each) => !runs.length || each.contains(runs[0][0]));
  if (collections.length !== 1) return runs.length ? { parts: chooseForAll(runs[0], roots) } : null;
  const [collection] = collections;
  const role = matchesCSS(collection, 'ul,ol,[role=list]') ? 'listitem' : 'row';
  if (roots.includes(collection)) return { parts: [], role };
  return { parts: isVisible(collection) ? chooseForAll([collection], roots) : chooseLocator(collection, false), role };
}

/** A locator for the class that the first item at the locator shares with its like, or null. @param {Question} q */
function inspectKindOfItem(q) {
  const [item] = probeAll(q);
  const like = item ? [...oncePerPass(likeChildrenOf, pointParent(item) ?? item)] : [];
  const name = item && stableClassesOf(item).find((each) => !like.includes(item) || like.every((el) => el.classList.contains(each)));
  return name ? cssHandle(`.${name}`) : null;
}
