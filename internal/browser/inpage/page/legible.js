// Text that is shown but cannot be read: it is painted over, mostly cut off, or has the colour of its background. These tests are
// less sure than those of shown.js, so they can fail a check for a text, but never prove it absent.

/** The classes of temporary overlays, such as menus and toasts. What they cover still counts as legible. */
const PASSING_COVER = /menu|drop|pop|tip|toast|snack|notif|picker|calendar|suggest|dialog|modal|drawer|sheet|flyout/i;
/** How many of an element's texts are looked at. */
const MOST_INSPECTED = 10;

/** Says why a person cannot read some text in el, or returns ''. @param {Element} el */
function whyIllegible(el) {
  if (isRecalled(el) || arriving.isCopy) return '';
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
    if (!el.value) return '';
    const drawnApart = selfAndAncestors(el, document.body).slice(1, 4).some((above) => textAsRead(above).replace(/\s/g, '').includes(el.value.replace(/\s/g, '')));
    if (drawnApart) return '';
    if (el instanceof HTMLInputElement && partsOfColour(styleOf(el).color)[3] === 0) return 'its text is transparent';
    return showsItself(el) && holdsTypedText(el) && hasColourOfGround(el, selfAndAncestors(el)) ? 'it has the colour of its background' : '';
  }
  for (const { text, holder } of textNodesIn(el).take(MOST_INSPECTED)) {
    const [line] = shownBoxesOf(text, holder);
    const why = line && !canvasOf(holder) && (isCutOff(text, line, holder) ? 'too much of it is cut off' : whyUnseenAt(holder, line, true));
    if (why) return why;
  }
  return '';
}

/** Says what is painted over all of el, or returns ''. @param {Element} el */
function whyCovered(el) {
  const [box] = isRecalled(el) || arriving.isCopy ? [] : areasDrawn(el);
  return box ? whyUnseenAt(el, box, false) : '';
}

/** @param {Element} holder @returns {Generator<{text: Text, holder: Element}>} */
function* textNodesIn(holder) {
  if (holdsNoText(holder) || !isDrawn(holder) || controlText(holder) !== undefined) return;
  for (const node of drawnChildrenOf(holder)) {
    if (node instanceof Element) yield* textNodesIn(node);
    else if (node instanceof Text && /[\p{L}\d]/u.test(node.data)) yield { text: node, holder };
  }
}

/** Whether an amount lacks a digit, or over half of a line is cut off with no ellipsis to show it. @param {Text} text @param {Area} line @param {Element} holder */
function isCutOff(text, line, holder) {
  const seen = areaOverlap(line, oncePerPass(windowOfContent, holder));
  const lacksADigit = (line.right - line.left) * (1 - 1 / text.data.trim().length) > seen.right - seen.left + 1;
  if (lacksADigit && !/\p{L}/u.test(text.data) && readAmount(text.data)) return true;
  if (areaSize(seen) * 2 >= areaSize(line)) return false;
  return !selfAndAncestors(holder).slice(0, 4).some((el) => styleOf(el).textOverflow === 'ellipsis' && el.clientWidth >= 24);
}

/** Says what hides a box, or ''. @param {Element} el @param {Area} box @param {boolean} isText */
function whyUnseenAt(el, box, isText) {
  const tree = /** @type {Document | ShadowRoot} */ (treeOf(el));
  let why = '';
  for (const across of [0.5, 0.1, 0.9]) {
    const [x, y] = [box.left + across * (box.right - box.left), (box.top + box.bottom) / 2];
    const hits = tree.elementsFromPoint(x, y);
    // A hit test reaches only the viewport. Beyond it, the layers are worked out from the styles.
    const stack = hits.includes(el) ? hits : [...coversAt(el, x, y), ...selfAndAncestors(el)];
    const at = stack.indexOf(el);
    const cover = stack.slice(0, at).find((other) => (liesIn(el, other) ? hasOpaqueVeil(other) : isOpaque(other)) && !liesIn(other, el) && !isPassingCover(other, el));
    const blendsIn = !cover && isText && hasColourOfGround(el, stack.slice(at)) && (stack === hits || !hasNeighbourAt(el, x, y));
    why = cover ? `${describeElement(cover)} is painted over it` : blendsIn ? 'it has the colour of its background' : '';
    if (!why) break;
  }
  return why;
}

/** The positioned boxes beside el, or beside what is around it, that surely lie over it at a point. @param {Element} el @param {number} x @param {number} y */
function coversAt(el, x, y) {
  const chain = selfAndAncestors(el, document.body);
  const zIndex = (/** @type {Element} */ each) => Number(styleOf(each).zIndex) || 0;
  const isLifted = (/** @type {Element} */ each) => ['position', 'transform', 'opacity', 'zIndex', 'filter', 'isolation'].some((name) => !listHas('static none 1 auto', Reflect.get(styleOf(each), name)));
  return chain.flatMap((branch, i) => oncePerPass(absoluteChildrenOf, pointParent(branch) ?? branch).filter((cover) => {
    const isOver = (/** @type {Element} */ lifted) => zIndex(cover) > zIndex(lifted) || (zIndex(cover) === zIndex(lifted) && inDocumentOrder([cover, branch])[0] === branch);
    return cover !== branch && spansPoint(cover, x, y) && zIndex(cover) >= 0 && isShown(cover) && chain.slice(0, i + 1).filter(isLifted).every(isOver);
  }));
}

/** @param {Element} el */
function absoluteChildrenOf(el) {
  return childElementsOf(el).slice(0, 200).filter((child) => styleOf(child).position === 'absolute');
}

/** @param {Element} el @param {number} x @param {number} y */
function spansPoint(el, x, y) {
  const { left, right, top, bottom } = boxOf(el);
  return left <= x && x < right && top <= y && y < bottom;
}

/** Whether something other than el and the boxes around it is drawn at a point, and so may be its ground. @param {Element} el @param {number} x @param {number} y */
function hasNeighbourAt(el, x, y) {
  const around = new Set(selfAndAncestors(el));
  return selectDrawnOnce(document, '*').some((other) => spansPoint(other, x, y) && !around.has(other) && !liesIn(other, el));
}

/** @param {Element} el */
function isOpaque(el) {
  return oncePerPass(partsOfColour, styleOf(el).backgroundColor)[3] === 255 && oncePerPass(opacityOf, el) === 1;
}

/** Whether el has an opaque ::before or ::after, which is how it can lie over its own content. @param {Element} el */
function hasOpaqueVeil(el) {
  return ['::before', '::after'].map((pseudo) => getComputedStyle(el, pseudo)).some(({ content, backgroundColor, opacity }) => content !== 'none' && opacity === '1' && partsOfColour(backgroundColor)[3] === 255);
}

/** Whether a cover is a dialog, a menu, or a bar that scrolling gets round. One that fills the window has taken the page's place. @param {Element} cover @param {Element} el */
function isPassingCover(cover, el) {
  if (areaSize(areaOverlap(boxOf(cover), areaOfViewport())) > 0.95 * innerWidth * innerHeight) return false;
  return selfAndAncestors(cover).filter((part) => !liesIn(el, part)).some((part) => {
    const { position, boxShadow } = styleOf(part);
    const floats = position === 'absolute' && (boxShadow !== 'none' || PASSING_COVER.test(`${attrOf(part, 'class')} ${attrOf(part, 'id')} ${attrOf(part, 'role')}`));
    return floats || position === 'fixed' || position === 'sticky' || matchesCSS(part, POPUPS) || (position === 'absolute' && selectDrawn(part, `${CONTROLS}, li`).length > 0);
  });
}

/** @param {Element} el @param {Element[]} beneath el and all that lies under it, from the top down */
function hasColourOfGround(el, beneath) {
  const { color, textShadow } = styleOf(el);
  const ink = oncePerPass(partsOfColour, color);
  const at = beneath.findIndex((each) => oncePerPass(partsOfColour, styleOf(each).backgroundColor)[3] > 0);
  const ground = at < 0 ? [255, 255, 255, 255] : oncePerPass(partsOfColour, styleOf(beneath[at]).backgroundColor);
  if (el instanceof SVGElement || textShadow !== 'none' || !ink.every((part, i) => Math.abs(part - ground[i]) < 4) || hasPaintedText(el)) return false;
  // A picture, or something that the pointer passes through, may be the real ground.
  const between = at < 0 ? beneath : beneath.slice(0, at + 1);
  const paints = (/** @type {Element} */ each) =>
    matchesCSS(each, 'img, svg, video, canvas, iframe') || styleOf(each).backgroundImage !== 'none' || ['::before', '::after'].some((pseudo) => getComputedStyle(each, pseudo).content !== 'none') ||
    childElementsOf(each).some((child) => styleOf(child).pointerEvents === 'none' || tagOf(child) === 'picture');
  return !between.some(paints) && (at >= 0 || !styleOf(document.documentElement).colorScheme.includes('dark'));
}
