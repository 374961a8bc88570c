// Finds where secrets are drawn, so that a screenshot can paint over them.

/**
 * Returns the areas that show a secret, in the tab, and the frames that may show more.
 * @param {FrameView | null} view
 * @param {string} pattern
 */
function coverSecrets(view, pattern) {
  const secrets = new RegExp(pattern, 'giu');
  /** @type {Area[]} */
  const boxes = [];
  /** @type {{ element: number, view: FrameView, box: Area }[]} */
  const frames = [];
  // All text in the order in which it is drawn, since a secret may be spread over several nodes.
  let text = '';
  /** @type {{ node: Text, start: number }[]} */
  const pieces = [];

  /** @type {Node[]} */
  const stack = [document];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element) {
      if (getComputedStyle(node).display === 'none') continue;
      const box = areaInTab(node.getBoundingClientRect(), view);
      if (coverOwnTexts(node).some((own) => own.search(secrets) >= 0)) boxes.push(box);
      if (node instanceof HTMLElement && node.matches(POINT_EMBEDS)) frames.push({ element: keep(node), view: areaViewInside(node, view), box });
    }
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length > 0 ? slotted : ((node instanceof Element && node.shadowRoot) || node).childNodes;
    for (let i = children.length - 1; i >= 0; i--) stack.push(children[i]);
  }

  const range = document.createRange();
  let first = 0;
  for (const { index, 0: found } of text.matchAll(secrets)) {
    while (pieces[first].start + pieces[first].node.length <= index) first++;
    for (let i = first; i < pieces.length && pieces[i].start < index + found.length; i++) {
      const { node, start } = pieces[i];
      range.setStart(node, Math.max(0, index - start));
      range.setEnd(node, Math.min(node.length, index + found.length - start));
      for (const rect of range.getClientRects()) boxes.push(areaInTab(rect, view));
    }
  }
  return { width: innerWidth, boxes: boxes.filter((box) => areaSize(box) > 0), frames: frames.filter(({ box }) => areaSize(box) > 0) };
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
  return [getComputedStyle(el, '::before').content, getComputedStyle(el, '::after').content];
}
