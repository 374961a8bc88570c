// A field's own popup that lies over another control, for ui.uncover.

const POPUP_OWNERS = `${WIDGET_FIELDS}, [role=combobox], [aria-haspopup=listbox], [aria-haspopup=grid], [aria-haspopup=tree], button[aria-expanded], summary`;
const POPUP_CHOICES = '[role=listbox], [role=grid], [role=tree], [role=option], [role=slider], [type=checkbox]';

/** @type {{ covered: Element, layer: Element, field: Element, text: string, focus: Element | null } | undefined} As it was before it was closed. */
let popupInHand;

/** Whether a layer is attached to the top or bottom edge of a field. @param {Element} layer @param {Element} field */
function hangsFrom(layer, field) {
  const [own, box] = [layer, widgetFace(field)].map((el) => el.getBoundingClientRect());
  return own.left < box.right && own.right > box.left && Math.min(Math.abs(own.top - box.bottom), Math.abs(own.bottom - box.top)) < 16;
}

/** What floats over the middle of el, from the inside out. @param {Element} el */
function layersOver(el) {
  const { left, top, width, height } = el.getBoundingClientRect();
  const hit = hitAt({ x: left + width / 2, y: top + height / 2 });
  return hit && !hitReaches(hit, el) ? selfAndAncestors(hit).filter((above) => floats(above) && !liesIn(el, above)) : [];
}

/** Finds the popup that covers el, if that is a field's own. @param {Element} el */
function popupOver(el) {
  const layers = layersOver(el);
  const layer = layers.at(-1);
  if (!layer || withDescendants(layer).some((part) => matchesCSS(part, ':modal, [aria-modal=true], [role=alertdialog], [role=alert]:not(:empty)'))) return undefined;
  const focused = probeFocused();
  const focus = focused && !liesIn(el, focused) ? focused : null; // focus on a container of el means that no field has it
  const parts = withDescendants(layer);
  const offers = parts.some((part) => matchesCSS(part, POPUP_CHOICES)) || parts.filter(isDayNumber).length >= 28;
  const owns = (/** @type {Element} */ field) => {
    const face = widgetFace(field);
    // Behind a dialog's backdrop, the field is covered too.
    if (liesIn(field, layer) || !showsItself(face) || layersOver(face).some((over) => !liesIn(over, face))) return false;
    // Any button may open a panel. It is a field if that offers choices.
    if (matchesCSS(field, WIDGET_WITHOUT_VALUE) || !(offers || matchesCSS(field, `${WIDGET_FIELDS}, [role=combobox]`))) return false;
    const named = `${attrOf(field, 'aria-controls') ?? ''} ${attrOf(field, 'aria-owns') ?? ''}`.split(' ');
    if (parts.some((part) => part.id && named.includes(part.id))) return true;
    const wrapper = pointParent(layer);
    const wrapped = wrapper && !liesIn(el, wrapper) && liesIn(field, wrapper);
    const inUse = focus && !liesIn(focus, layer) ? liesIn(focus, face) : offers || wrapped;
    return !!inUse && layers.some((each) => hangsFrom(each, field));
  };
  const field = selectDrawn(document, POPUP_OWNERS).find(owns);
  return field && { covered: el, layer, field, text: matchesCSS(field, WIDGET_FIELDS) ? typedText(field) : '', focus };
}

/** @param {Element[]} found */
function takePopup(found) {
  popupInHand = found.length === 1 ? popupOver(found[0]) : undefined;
  return popupInHand && { focused: !!popupInHand.focus };
}

/** Says what has become of the popup that takePopup noted, and of its field. */
function describePopupAgain() {
  if (!popupInHand) return { gone: true };
  const { covered, layer, field, text } = popupInHand;
  const shown = text && typedText(field);
  const unpadded = (/** @type {string} */ date) => date.replace(/\b0(?=\d\b)/g, '');
  const kept = shown === text || keepsText(unpadded(text), unpadded(shown), languageOf(field));
  return { open: layersOver(covered).includes(layer), moving: isAnimated(layer), gone: !isShown(widgetFace(field)), kept };
}

/** Finds a spot near the field, and inside its dialog, where a click triggers nothing. */
function blankSpot() {
  if (!popupInHand) return undefined;
  const { covered, layer, field } = popupInHand;
  const around = selfAndAncestors(field).filter((above) => liesIn(covered, above));
  const scope = around.find((above) => floats(above) || matchesCSS(above, DIALOGS)) ?? document.documentElement;
  const spots = [];
  const box = scope.getBoundingClientRect();
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
  const parts = [0.98, 0.85, 0.7, 0.5, 0.3, 0.15, 0.02];
  for (const y of parts) for (const x of parts) spots.push({ x: left + x * width, y: top + y * height });
  for (const spot of spots) {
    const el = hitAt(spot);
    // A click on a dialog's outermost element is often taken for one on its backdrop.
    if (!el || !liesIn(el, scope) || liesIn(el, layer) || (el === scope && (matchesCSS(el, 'dialog') || width * height > 0.9 * innerWidth * innerHeight) && el !== document.documentElement)) continue;
    if (!around.includes(el) && !(matchesCSS(el, 'h1, h2, h3, h4, p, legend') && around.includes(/** @type {Element} */ (pointParent(el))))) continue;
    if (styleOf(el).cursor === 'pointer' || selfAndAncestors(el, scope).some((above) => matchesCSS(above, 'a, button, label, tr, [role=row], [onclick], [contenteditable]'))) continue;
    const own = el.getBoundingClientRect();
    return { el, position: { x: spot.x - own.left - el.clientLeft, y: spot.y - own.top - el.clientTop } };
  }
  return undefined;
}
