// Finds where secrets are drawn, so that a screenshot can paint over them.
//
// The page runs on while its picture is taken, so the picture may be of any
// moment from coverBegin to coverEnd. Each frame and each mutation between the
// two is measured, and Go is told what did not stay as it was.

/** Measuring after mutations may take this many milliseconds in all. Then the picture is given up. */
const COVER_BUDGET = 1000;

/** @typedef {{ element: number, name: string, view: FrameView, box: Area, drawn: boolean, visible: boolean }} CoverFrame */
/**
 * @typedef {object} CoverWatch
 * @property {() => ReturnType<typeof coverMeasure>} measure
 * @property {MutationObserver} mutations
 * @property {ReturnType<typeof coverMeasure>} first
 * @property {number} drawn How many frames have been drawn.
 * @property {boolean} secretMoved A secret has moved, appeared or disappeared.
 * @property {Record<number, boolean>} movedFrames By their kept element. A new one counts too.
 */

/** @type {Map<number, CoverWatch>} */
const coverWatches = new Map();
let coverLastWatch = 0;

/**
 * Returns the areas that show a secret, in the tab, and the frames that may show more. It watches them from now on.
 * @param {FrameView | null} view
 * @param {string} credentials A JSON list of values to cover besides the declared secrets.
 */
function coverBegin(view, credentials) {
  const more = readSecrets(credentials);
  const measure = () => withMoreSecrets(more, () => coverMeasure(view, mutations));
  const id = ++coverLastWatch;
  let spent = 0;
  const mutations = new MutationObserver(() => {
    const start = performance.now();
    coverCompare(watch);
    spent += performance.now() - start;
    watch.secretMoved ||= spent > COVER_BUDGET;
  });
  /** @type {CoverWatch} */
  const watch = { measure, mutations, first: measure(), drawn: 0, secretMoved: false, movedFrames: {} };
  coverWatches.set(id, watch);
  requestAnimationFrame(function onFrame() {
    if (!coverWatches.has(id)) return;
    requestAnimationFrame(onFrame);
    // A new ResizeObserver is called after the page's own callbacks for the frame, just before the paint.
    const beforePaint = new ResizeObserver(() => {
      beforePaint.disconnect();
      watch.drawn++;
      if (coverWatches.has(id)) coverCompare(watch);
    });
    if (document.documentElement) beforePaint.observe(document.documentElement);
  });
  return { watch: id, boxes: watch.first.boxes, frames: watch.first.frames };
}

/** @param {number} id */
function coverFramesDrawn(id) {
  return coverWatches.get(id)?.drawn;
}

/**
 * Ends a watch, and returns what has changed since it began.
 * @param {number} id
 */
function coverEnd(id) {
  const watch = coverWatches.get(id);
  if (!watch) return { secretMoved: true };
  coverWatches.delete(id);
  coverCompare(watch);
  watch.mutations.disconnect();
  return { secretMoved: watch.secretMoved || watch.first.animated, movedFrames: watch.movedFrames };
}

/** @param {CoverWatch} watch */
function coverCompare(watch) {
  if (watch.secretMoved) return;
  const { first, movedFrames } = watch;
  const now = watch.measure();
  watch.secretMoved = now.animated || JSON.stringify(now.boxes) !== JSON.stringify(first.boxes);
  for (const frame of now.frames) {
    const before = first.frames.find(({ element }) => element === frame.element);
    if (JSON.stringify({ ...frame, name: before?.name }) !== JSON.stringify(before) || coverIsAnimated(kept(frame.element))) movedFrames[frame.element] = true;
  }
}

/**
 * @param {FrameView | null} view
 * @param {MutationObserver} mutations Is set to observe the document and each shadow root.
 */
function coverMeasure(view, mutations) {
  /** @type {Area[]} */
  const boxes = [];
  /** @type {CoverFrame[]} */
  const frames = [];
  /** @type {(Element | null)[]} */
  const holders = [];
  const nodes = coverDrawnNodes();
  for (const node of nodes) {
    const root = node instanceof Document ? node : node instanceof Element && node.shadowRoot;
    if (root) mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    if (!(node instanceof Element)) continue;
    const box = () => areaInTab(node.getBoundingClientRect(), view);
    if (coverOwnTexts(node).some((own) => findSecrets(own).length > 0)) {
      boxes.push(box());
      holders.push(node);
    }
    if (node instanceof HTMLElement && node.matches(POINT_EMBEDS) && areaSize(box()) > 0) {
      const inside = areaViewInside(node, view);
      const uncut = areaInTab(areaUncut(node), view);
      const drawn = areaSize(uncut) > 0 && getComputedStyle(node).visibility === 'visible';
      frames.push({ element: keep(node), name: describeElement(node), view: inside, box: uncut, drawn, visible: drawn && areaSize(inside.shown) > 0 });
    }
  }
  const range = document.createRange();
  for (const { node, start, end } of secretsInNodes(nodes).flat()) {
    range.setStart(node, start);
    range.setEnd(node, end);
    for (const rect of range.getClientRects()) boxes.push(areaInTab(rect, view));
    holders.push(node.assignedSlot ?? node.parentElement ?? /** @type {ShadowRoot} */ (node.parentNode).host);
  }
  return { boxes: boxes.filter((box) => areaSize(box) > 0), frames, animated: holders.some(coverIsAnimated) };
}

/**
 * Reports whether an animation moves the element. The compositor may draw it ahead of where scripts see it.
 * @param {Element | null | undefined} el
 */
function coverIsAnimated(el) {
  if (!el) return false;
  const around = motionAround(el);
  return motionAnimations(around).some(({ effect, timeline, playbackRate }) => {
    const { target, pseudoElement } = /** @type {KeyframeEffect} */ (effect);
    return timeline instanceof DocumentTimeline && playbackRate !== 0 && !!target && around.has(target) && (!pseudoElement || target === el);
  });
}

/**
 * Returns a node and those in it, in the order in which they are drawn.
 * @param {Node} top
 */
function coverDrawnNodes(top = document) {
  const nodes = [];
  /** @type {Node[]} */
  const stack = [top];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Element && getComputedStyle(node).display === 'none') continue;
    nodes.push(node);
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length > 0 ? slotted : ((node instanceof Element && node.shadowRoot) || node).childNodes;
    for (let i = children.length - 1; i >= 0; i--) stack.push(children[i]);
  }
  return nodes;
}

/**
 * Returns each secret in the nodes' text as its parts, since markup or an editor's lines may spread it over several nodes.
 * @param {Node[]} nodes
 */
function secretsInNodes(nodes) {
  const texts = nodes.filter((node) => node instanceof Text);
  let [first, offset] = [0, 0];
  return findSecrets(texts.map((node) => node.data).join('\n')).map(([from, to]) => {
    while (offset + texts[first].length <= from) offset += texts[first++].length + 1;
    const parts = [];
    for (let i = first, at = offset; at < to; at += texts[i++].length + 1) {
      parts.push({ node: texts[i], start: Math.max(0, from - at), end: Math.min(texts[i].length, to - at) });
    }
    return parts;
  });
}

/** Returns the masked text of the nodes that hold only a part of a secret, which no one would recognise alone. */
function maskSpreadSecrets() {
  /** @type {Map<Text, string>} */
  const masked = new Map();
  if (findSettings.secrets.length === 0) return masked;
  for (const parts of secretsInNodes(coverDrawnNodes()).filter((parts) => parts.length > 1).reverse()) {
    parts.forEach(({ node, start, end }, i) => {
      const text = masked.get(node) ?? node.data;
      masked.set(node, text.slice(0, start) + (i === 0 ? SECRET_MASK : '') + text.slice(end));
    });
  }
  return masked;
}

/**
 * Returns what an element draws without a text node of its own.
 * @param {Element} el
 * @returns {string[]}
 */
function coverOwnTexts(el) {
  // Even the dots of a password tell its length.
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return [el.value, el.placeholder];
  if (el instanceof HTMLSelectElement) return [...el.options].map((option) => option.label);
  if (el instanceof HTMLImageElement) return [el.alt];
  // Firefox leaves attr() as it is written.
  return ['::before', '::after'].map((pseudo) => getComputedStyle(el, pseudo).content.replace(/attr\(\s*([^\s,)]+)/g, (_, name) => `${el.getAttribute(name) ?? ''} `));
}
