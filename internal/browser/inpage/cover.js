// Finds where secrets are drawn, so that a screenshot can paint over them.

/**
 * Returns the areas that show a secret, in the tab, and the frames that may show more.
 * @param {FrameView | null} view
 */
function coverSecrets(view) {
  /** @type {Area[]} */
  const boxes = [];
  /** @type {{ element: number, view: FrameView, box: Area }[]} */
  const frames = [];
  const nodes = coverDrawnNodes();
  for (const node of nodes) {
    if (!(node instanceof Element)) continue;
    const box = areaInTab(node.getBoundingClientRect(), view);
    if (coverOwnTexts(node).some((own) => findSecrets(own).length > 0)) boxes.push(box);
    if (node instanceof HTMLElement && node.matches(POINT_EMBEDS)) frames.push({ element: keep(node), view: areaViewInside(node, view), box });
  }
  const range = document.createRange();
  for (const { node, start, end } of secretsInNodes(nodes).flat()) {
    range.setStart(node, start);
    range.setEnd(node, end);
    for (const rect of range.getClientRects()) boxes.push(areaInTab(rect, view));
  }
  return { width: innerWidth, boxes: boxes.filter((box) => areaSize(box) > 0), frames: frames.filter(({ box }) => areaSize(box) > 0) };
}

/** Returns the document's nodes in the order in which they are drawn. */
function coverDrawnNodes() {
  const nodes = [];
  /** @type {Node[]} */
  const stack = [document];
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
