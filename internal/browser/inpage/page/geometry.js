// Where things are, in this frame and in the tab.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area */
/** @typedef {{ x: number, y: number }} Spot */

/**
 * @typedef {object} FrameView Where a frame lies in the tab's viewport.
 * @property {number[]} matrix From its coordinates to the tab's, as the six numbers of a DOMMatrix.
 * @property {Area} shown The part of the tab in which the frame can be seen.
 */

/** @returns {Area} */
function areaOfViewport() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/**
 * @param {Area} a
 * @param {Area} b
 * @returns {Area} Inside out, if they do not meet.
 */
function areaOverlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Area} a */
function areaSize(a) {
  return Math.max(0, a.right - a.left) * Math.max(0, a.bottom - a.top);
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function areasEqual(a, b) {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

/**
 * @param {Spot} p In this frame.
 * @param {FrameView | null} [view]
 * @returns {Spot}
 */
function pointInTab(p, view) {
  if (!view) return p;
  const { x, y } = new DOMMatrix(view.matrix).transformPoint(p);
  return { x, y };
}

/**
 * @param {Spot} p In the tab.
 * @param {FrameView} [view]
 * @returns {Spot}
 */
function pointInFrame(p, view) {
  return view ? new DOMMatrix(view.matrix).inverse().transformPoint(p) : p;
}

/**
 * @param {Area} a In this frame.
 * @param {FrameView | null} [view]
 * @returns {Area}
 */
function areaInTab(a, view) {
  const { left, top, right, bottom } = a;
  if (!view || right < left || bottom < top) return { left, top, right, bottom };
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => pointInTab({ x, y }, view)));
  const [xs, ys] = [corners.map((p) => p.x), corners.map((p) => p.y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * The parent in the tree that is drawn, where slotted content lies inside its slot.
 * @param {Element} el
 */
function pointParent(el) {
  return el.assignedSlot ?? parentOf(el);
}

/**
 * Returns the part of an element that is in sight, in the tab.
 * An IntersectionObserver would know, but it needs a frame, which a frozen page does not run.
 * @param {Element} el
 * @param {FrameView | null} [view]
 */
function areaShown(el, view) {
  const area = areaInTab(areaOverlap(areaUncut(el), areaOfViewport()), view);
  return view ? areaOverlap(area, view.shown) : area;
}

/**
 * Returns the part of an element's box that no scrolling or clipping ancestor hides, in this frame.
 * @param {Element} el
 * @param {Area} [area]
 */
function areaUncut(el, area = el.getBoundingClientRect()) {
  let { position } = getComputedStyle(el);
  let inner = el;
  for (let box = pointParent(el); box && box !== document.documentElement; inner = box, box = pointParent(box)) {
    if (inner.matches(':modal, :popover-open')) break;
    const style = getComputedStyle(box);
    if (areaEscapes(position, style)) continue;
    position = style.position;
    // The body's overflow belongs to the viewport, unless the root has its own.
    if (style.display === 'inline' || (box === document.body && getComputedStyle(document.documentElement).overflow === 'visible')) continue;
    const edge = box.getBoundingClientRect();
    const [cutsX, cutsY] = [style.overflowX !== 'visible', style.overflowY !== 'visible'];
    area = areaOverlap(area, {
      left: cutsX ? edge.left + box.clientLeft : -Infinity,
      right: cutsX ? edge.right - parseFloat(style.borderRightWidth) : Infinity,
      top: cutsY ? edge.top + box.clientTop : -Infinity,
      bottom: cutsY ? edge.bottom - parseFloat(style.borderBottomWidth) : Infinity,
    });
  }
  return area;
}

/**
 * Reports whether an ancestor with this style neither cuts nor scrolls an element with that position.
 * @param {string} position
 * @param {CSSStyleDeclaration} style
 */
function areaEscapes(position, style) {
  const holdsFixed = style.transform !== 'none' || style.filter !== 'none' || /paint|layout|strict|content/.test(style.contain);
  return style.display === 'contents' || (!holdsFixed && (position === 'fixed' || (position === 'absolute' && style.position === 'static')));
}

/**
 * Returns the view of the document inside a frame element.
 * @param {HTMLElement} el
 * @param {FrameView | null} [view] Of this frame.
 * @returns {FrameView}
 */
function areaViewInside(el, view) {
  const rect = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  let matrix = areaTransformOf(el);
  // What is left over is zoom. Offset sizes are rounded, so a difference under a pixel is none.
  const width = Math.abs(matrix.a) * el.offsetWidth + Math.abs(matrix.c) * el.offsetHeight;
  if (width && Math.abs(rect.width - width) >= 1) matrix = matrix.scale(rect.width / width);
  // However the box is turned, its middle is the middle of its bounding rectangle.
  const [halfWidth, halfHeight] = matrix.isIdentity ? [rect.width / 2, rect.height / 2] : [el.offsetWidth / 2, el.offsetHeight / 2];
  const { a, b, c, d, e, f } = new DOMMatrix(view?.matrix)
    .translate(rect.left + rect.width / 2, rect.top + rect.height / 2)
    .multiply(matrix)
    .translate(el.clientLeft + (parseFloat(style.paddingLeft) || 0) - halfWidth, el.clientTop + (parseFloat(style.paddingTop) || 0) - halfHeight);
  return { matrix: [a, b, c, d, e, f], shown: areaShown(el, view) };
}

/**
 * Returns how an element and its ancestors turn and stretch it, without the shift and without perspective.
 * @param {Element} el
 */
function areaTransformOf(el) {
  let matrix = new DOMMatrix();
  for (let box = /** @type {Element | null | undefined} */ (el); box; box = pointParent(box)) {
    const { rotate, scale, transform } = getComputedStyle(box);
    const [scaleX, scaleY = scaleX] = scale === 'none' ? [1] : scale.split(' ').map(Number);
    const { a, b, c, d } = new DOMMatrix().rotate(parseFloat(rotate) || 0).scale(scaleX, scaleY).multiply(new DOMMatrix(transform));
    matrix = new DOMMatrix([a, b, c, d, 0, 0]).multiply(matrix);
  }
  return matrix;
}

/**
 * Returns the boxes that an element is drawn in. One with display: contents has only those of its content.
 * @param {Element} el
 */
function areasDrawn(el) {
  const own = [...el.getClientRects()];
  if (own.length > 0) return own;
  const range = document.createRange();
  range.selectNodeContents(el);
  return [...range.getClientRects()];
}

/**
 * Returns the innermost element that the pointer would meet.
 * @param {Spot} point
 */
function hitAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const root = hit.shadowRoot;
    let inner = root.elementFromPoint(x, y);
    // Slotted text is reported as its host, though it is drawn inside the shadow tree.
    // Text that is passed on through further slots is reported as the outermost host.
    if (inner && inner.getRootNode() !== root && hitIsHostOf(inner, hit)) {
      inner = root.elementsFromPoint(x, y).find((el) => el.getRootNode() === root) ?? null;
    }
    if (!inner || inner.getRootNode() !== root) break;
    hit = inner;
  }
  return hit;
}

/**
 * Reports whether el is host itself, or lies in its shadow tree at any depth.
 * @param {Element} host
 * @param {Element} el
 * @returns {boolean}
 */
function hitIsHostOf(host, el) {
  const root = el.getRootNode();
  return host === el || (root instanceof ShadowRoot && hitIsHostOf(host, root.host));
}

/**
 * Reports whether an event at hit would bubble to target.
 * @param {Element} hit
 * @param {Element} target
 */
function hitReaches(hit, target) {
  for (let el = /** @type {Element | null | undefined} */ (hit); el; el = pointParent(el)) {
    if (el === target) return true;
  }
  // The hit test never names an element without a box, though its text is what the pointer meets.
  return target.getClientRects().length === 0 && pointParent(target) === hit;
}
