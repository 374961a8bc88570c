/** @param {string} text */
function escaped(text) {
  if (!text.trim()) throw new Error('a blank param would match any text');
  const literal = text.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return literal.replace(/\s+/g, '\\s+');
}
