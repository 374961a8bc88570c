// Whether a person could see something, by scrolling if need be.
//
// This folder is the one model of the page. Its functions take elements and keep their answers for a
// pass (see inOnePass). With find/ and words/ it needs nothing else, so it also runs under Playwright.

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
/** Below this opacity nothing can be read. */
const LEAST_OPACITY = 0.05;
/** The ways in which style sheets cut an element down to nothing, for screen readers alone. */
const CLIPPED_AWAY = /^(rect\(([01]px,? ?){4}\)|inset\((50|100)%|inset\(.*\b100%|circle\(0(px|%)?[ )])/;
/** The classes of boxes that hide their overflow, and scroll it by script. */
const SCRIPTED_SCROLLER = /scroll(?!-?(lock|snap))|virtual|viewport|(^|\s)ps(\s|$)/i;
/** A styled checkbox or dropdown hides its input, and is drawn by what is around that. */
const DRAWN_BY_WRAPPER = 'select, input:is([type=checkbox], [type=radio], [type=range], [type=file], [role=combobox], [readonly])';

/** @param {Element} el @returns {boolean} */
function isShown(el) {
  return isRecalled(el) || inOnePass(() => oncePerPass(judgeShown, el));
}

/** @param {Element} el */
function judgeShown(el) {
  if (el instanceof HTMLOptionElement && el.closest('select')) {
    const list = /** @type {HTMLSelectElement} */ (el.closest('select'));
    return isShown(list) && (isListBox(list) ? !el.hidden : el.selected);
  }
  if (!isDrawn(el)) return false;
  if (showsBox(el)) return true;
  const canvas = canvasOf(el);
  if (canvas) return isShown(canvas);
  if (matchesCSS(el, DRAWN_BY_WRAPPER)) {
    const around = selfAndAncestors(pointParent(el)).find((above) => styleOf(above).display !== 'contents');
    return isRendered(el) && [around, closestDrawn(el, 'label')].some((face) => !!face && isShown(face));
  }
  const box = Element.prototype.getBoundingClientRect.call(el);
  const showsOnlyContent = box.width * box.height === 0 || !isRendered(el);
  // An input that would ask its wrapper in turn counts only by its own box.
  const shows = (/** @type {Element} */ child) => (matchesCSS(child, DRAWN_BY_WRAPPER) ? isDrawn(child) && showsBox(child) : isShown(child));
  return showsOnlyContent && drawnChildrenOf(el).some((node) => (node instanceof Element ? shows(node) : node instanceof Text && shownBoxesOf(node, el).length > 0));
}

/** @param {Element} el that is drawn */
function showsBox(el) {
  const box = Element.prototype.getBoundingClientRect.call(el);
  if (!isRendered(el) || box.width * box.height === 0) return false;
  const { left, top, right, bottom } = areaOverlap(box, oncePerPass(windowOfBox, el));
  const fits = right > left && bottom > top && Math.max(right - left, bottom - top) > 1 && !isClippedAway(el);
  return (fits && !isTransparent(el)) || mayYetShow(el);
}

/** Whether el is in the layout. A visibility:hidden element is, since its children may still show. @param {Element} el @returns {boolean} */
function isDrawn(el) {
  if (Element.prototype.checkVisibility.call(el)) return true;
  const parent = pointParent(el);
  return (styleOf(el).display === 'contents' || !!canvasOf(el)) && !!parent && isDrawn(parent);
}

/** The canvas that el is painted on, if el is a part of the grid by which that says what it shows. A chart's table of data is none. @param {Element} el */
function canvasOf(el) {
  return Element.prototype.closest.call(el, 'canvas > :is([role=grid], [role=treegrid])')?.parentElement;
}

/** The boxes of a text's lines, or none if a person cannot see it. @param {Text} text @param {Element} el that it is drawn in */
function shownBoxesOf(text, el) {
  const ink = oncePerPass(inkOf, el);
  if (ink === 'hidden') return [];
  const boxes = oncePerPass(lineBoxesOf, text);
  if (boxes.length === 0 && canvasOf(el)) return isShown(el) ? [NOWHERE] : [];
  const window = oncePerPass(windowOfContent, el);
  const fits = boxes.map((box) => areaOverlap(box, window)).some((part) => part.right - part.left > 1 && part.bottom - part.top > 1);
  return (fits && ink === 'seen') || mayYetShow(el) ? boxes : [];
}

/** How el draws its own text. 'clear' is transparent, and may yet fade in. @param {Element} el @returns {'hidden' | 'clear' | 'seen'} */
function inkOf(el) {
  const style = styleOf(el);
  if (style.visibility !== 'visible' || style.contentVisibility === 'hidden' || (el instanceof HTMLDetailsElement && !el.open)) return 'hidden';
  return (/^rgba\(.*, 0\)$/.test(style.color) && !hasPaintedText(el)) || isTransparent(el) ? 'clear' : 'seen';
}

/** @param {Text} text @returns {readonly Area[]} */
function lineBoxesOf(text) {
  const range = oncePerPass(newRange, document);
  range.selectNode(text);
  return Array.from(range.getClientRects(), ({ left, top, right, bottom }) => ({ left, top, right, bottom }));
}

function newRange() {
  return new Range();
}

/** Text without a colour is still drawn if a background or an outline takes its shape. @param {Element | null} el @returns {boolean} */
function hasPaintedText(el) {
  if (!el || el === document.body) return false;
  const style = styleOf(el);
  return style.backgroundClip.includes('text') || parseFloat(style.webkitTextStrokeWidth) > 0 || hasPaintedText(pointParent(el));
}

/** @param {Element} el */
function isTransparent(el) {
  return oncePerPass(opacityOf, el) < LEAST_OPACITY;
}

/** @param {Element} el @returns {number} */
function opacityOf(el) {
  const parent = pointParent(el);
  let own = Number(styleOf(el).opacity || 1);
  if (own < LEAST_OPACITY && runningAnimationsOf(el).some(isEndless)) own = 1; // it blinks
  return parent ? own * oncePerPass(opacityOf, parent) : own;
}

/** @param {Element} el */
function isClippedAway(el) {
  const { clip, clipPath, position } = styleOf(el);
  return CLIPPED_AWAY.test(clipPath) || (/absolute|fixed/.test(position) && CLIPPED_AWAY.test(clip));
}

/** The area in which el's box would be seen. It reaches as far as scrolling does. @param {Element} el @returns {Area} */
function windowOfBox(el) {
  const { position } = styleOf(el);
  let holder = pointParent(el);
  if (position === 'fixed' || position === 'absolute') {
    if (matchesCSS(el, ':modal, :popover-open')) holder = null;
    while (holder && !holdsPositioned(holder, position)) holder = pointParent(holder);
  }
  if (holder) return oncePerPass(windowOfContent, holder);
  return position === 'fixed' ? areaOfViewport() : oncePerPass(windowOfPage, document);
}

/** Whether el is what a fixed or absolute descendant is placed in, and so cut by. @param {Element} el @param {string} position */
function holdsPositioned(el, position) {
  const style = styleOf(el);
  if (style.display === 'contents') return false;
  if (position === 'absolute' && style.position !== 'static') return true;
  return [style.transform, style.translate, style.scale, style.filter].some((value) => value !== 'none') || /paint|layout|strict|content/.test(style.contain);
}

/** The area in which what el holds would be seen. @param {Element} el @returns {Area} */
function windowOfContent(el) {
  const outer = oncePerPass(windowOfBox, el);
  const style = styleOf(el);
  if (isClippedAway(el)) return NOWHERE;
  if (style.overflow === 'visible' || listHas('inline contents', style.display) || el === document.documentElement || el === pageScroller()) return outer;
  const box = Element.prototype.getBoundingClientRect.call(el);
  const seen = areaOverlap(box, outer);
  const reach = scrollReach(el, box);
  const scripted = SCRIPTED_SCROLLER.test(attrOf(el, 'class') ?? '');
  /** @type {(overflow: string, start: 'left' | 'top', end: 'right' | 'bottom') => Area} */
  const limits = (overflow, start, end) => {
    if (overflow === 'visible') return outer;
    const scrolls = overflow === 'auto' || overflow === 'scroll' || (scripted && overflow === 'hidden');
    return scrolls && seen[end] - seen[start] > 1 ? reach : seen;
  };
  const [across, down] = [limits(style.overflowX, 'left', 'right'), limits(style.overflowY, 'top', 'bottom')];
  return { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
}

/** The element whose overflow is the viewport's. */
function pageScroller() {
  return document.body && styleOf(document.documentElement).overflow === 'visible' ? document.body : document.documentElement;
}

/** The page's scrollable area. Its whole height counts even if scrolling is locked, as it is under a dialog. */
function windowOfPage() {
  const viewport = areaOfViewport();
  const reach = scrollReach(document.scrollingElement ?? document.documentElement, viewport);
  return /hidden|clip/.test(styleOf(pageScroller()).overflowX) ? { ...reach, left: viewport.left, right: viewport.right } : reach;
}

/** All that scrolling el would bring into its box. @param {Element} el @param {Area} box @returns {Area} */
function scrollReach(el, box) {
  const { direction, flexDirection } = styleOf(el === document.documentElement ? (document.body ?? el) : el);
  const [moreAcross, moreDown] = [el.scrollWidth - el.clientWidth, el.scrollHeight - el.clientHeight];
  const left = el.scrollLeft + (direction === 'rtl' || flexDirection === 'row-reverse' ? moreAcross : 0);
  const top = el.scrollTop + (flexDirection === 'column-reverse' ? moreDown : 0);
  return { left: box.left - left, right: box.right - left + moreAcross, top: box.top - top, bottom: box.bottom - top + moreDown };
}

/** Whether a comes before b for a reader: above it, or level with it and before it. @param {Element} a @param {Element} b */
function readsBefore(a, b) {
  const [first, second] = [a, b].map((el) => areasDrawn(el)[0] ?? NOWHERE);
  if (canvasOf(a) && canvasOf(b)) return a !== b && inDocumentOrder([a, b])[0] === a;
  if (isAbove(first, second) || isAbove(second, first)) return isAbove(first, second);
  return styleOf(a).direction === 'rtl' ? first.right > second.right : first.left < second.left;
}

/** @param {Area} a @param {Area} b */
function isAbove(a, b) {
  return (a.top + a.bottom) / 2 <= b.top && a.bottom <= (b.top + b.bottom) / 2;
}
