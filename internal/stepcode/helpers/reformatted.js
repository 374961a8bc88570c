/**
 * Matches text as a field may show it: in another case, or with other separators.
 * @param {string} text
 */
function reformatted(text) {
  const decimal = /^\W?[\d,]+\.\d+$/.test(text);
  const short = decimal ? text.replace(/\.?0+$/, '') : text;
  const kept = [...short.replace(/[\s(),/+$€£%]|(?!^)-/g, '')].map((c, i) => {
    const set = c === '.' ? '.,/' : c.replace(/[\\\]^-]/, '\\$&');
    return i ? `[^a-z\\d${set}]*[${set}]` : `[${set}]`;
  });
  if (!kept.length) return /^[^a-z\d]*$/i;
  const end = decimal && short.includes('.') ? '0*' : '(?![.,]0*[1-9])';
  return new RegExp(`(?<![a-z\\d])0*${kept.join('')}${end}(?![a-z\\d])`, 'iu');
}
