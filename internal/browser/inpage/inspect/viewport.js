// Where a screenshot shows the target of a step.

/** Returns the part of the tab that a screenshot shows. */
function inspectViewport() {
  return screenAreas(navigator.maxTouchPoints > 0, false).viewport;
}

/**
 * Returns the part of the tab in which a locator's one element is in sight, which may be empty, or else why it has none.
 * @param {Question} q
 * @param {boolean} bring Scroll to it first.
 * @returns {Area | { why: string }}
 */
function inspectShownPart(q, bring) {
  const found = probeAll(q);
  if (found.length !== 1) return { why: found.length === 0 ? 'is not on the page' : `is not one element but ${found.length}` };
  const [el] = found;
  if (areaSize(el.getBoundingClientRect()) === 0) return { why: 'has no box on the page: it is hidden, or empty' };
  if (!isVisible(el)) return { why: 'is hidden' };
  if (bring) el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return areaShown(el, q.view);
}
