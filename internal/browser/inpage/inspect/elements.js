// What the functions in this folder share. Go calls those whose names begin with
// "inspect", each in one pass, with the question that holds its locator.

/** The places that a question is about. The root element stands for its document. @param {Question} q @returns {SearchRoot[]} */
function inspectedRoots(q) {
  return probeAll(q).map((el) => (el === document.documentElement ? document : el));
}

/** @param {SearchRoot[]} roots @param {string} css */
function visibleUnder(roots, css) {
  return [...new Set(roots.flatMap((root) => selectDeep(root, css)))].filter((el) => isVisible(el));
}

/** All the elements under roots that may be content. @param {SearchRoot[]} roots */
function contentUnder(roots) {
  return [...new Set(roots.flatMap((root) => selectDeep(root, 'body *, :host *')))];
}
