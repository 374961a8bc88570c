/**
 * The orders that the texts are in, or else the texts, for the failure to show.
 * @param {string[]} texts
 * @param {(a: string, b: string) => number} compare
 */
function ordersOf(texts, compare) {
  const filled = texts.map((text) => text.trim()).filter((text) => /[^\s–—-]/.test(text));
  const steps = filled.slice(1).map((text, i) => compare(filled[i], text));
  const orders = [];
  if (filled.length && steps.every((step) => step <= 0)) orders.push('ascending');
  if (filled.length && steps.every((step) => step >= 0)) orders.push('descending');
  return orders.length ? orders : [`no order: ${filled.join(' | ')}`];
}
