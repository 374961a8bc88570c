// What web components show through slots, for internal/builtin/slots.go.

/**
 * The slots in a shadow tree, or in a part of one, that show content from outside it.
 * @param {ParentNode} root
 */
function filledSlots(root) {
  const shows = (/** @type {Node} */ node) => (node instanceof Element ? isVisible(node) : !!node.textContent?.trim());
  return [...root.querySelectorAll('slot')].filter((slot) => slot.assignedNodes().length > 0 && slot.assignedNodes({ flatten: true }).some(shows));
}

/**
 * Says whether the elements have slotted content. `host` names the component if all its content goes into the first.
 * @param {Question} q
 */
function inspectSlots(q) {
  const filled = probeAll(q).filter((el) => el.getRootNode() instanceof ShadowRoot && filledSlots(el).length > 0);
  if (filled.length === 0) return {};
  let [host] = filled;
  for (let root = host.getRootNode(); root instanceof ShadowRoot && filledSlots(host).length > 0; root = host.getRootNode()) {
    if (filledSlots(root).length > filledSlots(host).length) return { filled: true };
    host = root.host;
  }
  return { filled: true, host: CSS.escape(host.localName) };
}
