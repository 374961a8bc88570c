// What is kept open or blocked by the focus or the pointer, such as an inline editor or a toast. For internal/effect/person.go.

/** @type {WeakMap<Element, boolean>} Whether each field is an inline editor, as judged before it was first typed into. */
const personEditors = new WeakMap();

/**
 * Notes how a field stands before it is typed into, and reports whether the page listens for keys on it.
 * @param {Question} q
 */
function inspectBeforeTyping(q) {
  const el = probeControl(probeOne(q));
  const hearsKeys = matchesCSS(el, '[onkeydown], [onkeyup], [onkeypress]') || notedListeners().has(el);
  // An inline editor appears by itself, and either has the focus, or holds the old text and listens for Enter or Escape.
  if (!personEditors.has(el)) personEditors.set(el, arrivedAlone(el) && (probeFocused() === el || (hearsKeys && typedText(el) !== '')));
  noteShown(el, false);
  return hearsKeys;
}

/**
 * Says whether a person would now leave a field that was typed into, and whether it or an ancestor has listeners.
 * @param {Question} q
 */
function inspectTypedField(q) {
  const el = probeControl(probeOne(q));
  const unfinished = personEditors.get(el) || matchesCSS(el, ':invalid') || personHasSuggestions(el);
  const listens = (/** @type {Element | Document} */ node) => notedListeners().has(/** @type {Element} */ (node));
  return { done: probeFocused() === el && !unfinished, listens: listens(el), listensAbove: [...selfAndAncestors(parentOf(el)), document].some(listens) };
}

/**
 * Reports whether a field offers, or may be about to offer, something to pick.
 * @param {Element} el
 */
function personHasSuggestions(el) {
  if (closestAcross(el, '[role=combobox]') || matchesCSS(el, '[aria-expanded=true], [aria-autocomplete=list], [aria-autocomplete=both]')) return true;
  const typed = typedText(el).trim().toLowerCase();
  return outsideOtherRows().some((other) => {
    if (!ownText(other) || !showsItself(other) || liesIn(other, el)) return false;
    const pickable = closestAcross(other, '[role=option], [role=menuitem], li, a[href], button') || styleOf(other).cursor === 'pointer';
    const layer = selfAndAncestors(other).find((above) => floats(above) && !liesIn(el, above));
    const hangs = layer && hangsFrom(layer, el);
    // A list that opened on the click into the field was there before the typing. It counts if it is attached to the field.
    if (opening.before.has(other)) return hangs && pickable;
    const completes = /\p{L}/u.test(typed) && textAsRead(other).toLowerCase().includes(typed); // as "Lisbon" does "lis"
    return hangs || pickable || completes;
  });
}

/**
 * Says what a person would do about an element that cannot be worked yet.
 * @param {Question} q
 */
function inspectObstacle(q) {
  const el = probeVisible(q);
  if (refusesInput(el)) return { leave: !!probeFocused()?.matches(ARRIVAL_FIELDS) };
  if (popupOver(el)) return { uncover: true };
  const point = pointOn(el);
  const hit = point && hitAt(point);
  if (!hit || hitReaches(hit, el) || hitReaches(el, hit)) return {};
  const cover = selfAndAncestors(hit).findLast((above) => !hitReaches(el, above)) ?? hit;
  // A toast is held open by the pointer on it, and a tooltip by the pointer on something else.
  return arrivals.pointer && selfAndAncestors(hit).some((part) => liesIn(part, cover) && floats(part)) ? { moveTo: personRestingPlace(q, [cover, hitAt(arrivals.pointer)]) } : {};
}

/**
 * Returns where to put the pointer if a toast is under it, or is sliding there.
 * @param {Question} q
 */
function inspectHeldToast(q) {
  const { pointer } = arrivals;
  const held = selectDeep(document, '*').filter((el) => {
    if (!pointer || !(matchesCSS(el, '[role=status], [role=alert], [aria-live]') || markWith(el, 'snackbar toast'))) return false;
    if (!isVisible(el) || !textAsRead(el) || !selfAndAncestors(el).some((above) => styleOf(above).position === 'fixed')) return false;
    const { left, top, right, bottom, width, height } = el.getBoundingClientRect();
    const [dx, dy] = isAnimated(el) ? [width, height] : [0, 0];
    return pointer.x >= left - dx && pointer.x <= right + dx && pointer.y >= top - dy && pointer.y <= bottom + dy;
  });
  return held.length > 0 ? { moveTo: personRestingPlace(q, held) } : {};
}

/**
 * Finds a spot where the pointer holds nothing open: on none of some elements, on no control, and on nothing that floats.
 * @param {Question} q
 * @param {(Element | null)[]} avoided
 */
function personRestingPlace(q, avoided) {
  // The top edge is left out, since a pointer there is taken for a visitor who is leaving.
  const spots = [0.5, 0.25, 0.75, 0.98].flatMap((y) => [0.5, 0.98, 0.02].map((x) => ({ x: Math.round(x * innerWidth), y: Math.round(y * innerHeight) })));
  const free = spots.filter((spot) => {
    const hit = hitAt(spot);
    return hit && !avoided.some((el) => el && !matchesCSS(el, 'html, body') && liesIn(hit, el));
  });
  const isQuiet = (/** @type {Element} */ hit) => styleOf(hit).cursor !== 'pointer' && !closestAcross(hit, 'button, input, iframe') && !selfAndAncestors(hit).some(floats);
  const spot = free.find((each) => isQuiet(/** @type {Element} */ (hitAt(each)))) ?? free[0];
  return spot && pointInTab(spot, q.view);
}
