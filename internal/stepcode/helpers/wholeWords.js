/** Matches the text in any case, but not inside a longer word or number. @param {string} text */
function wholeWords(text) {
  const start = /^\s*[A-Za-z]/.test(text) ? '\\b' : '(?<!\\w|\\d[.,]|\\B-)';
  const end = /[A-Za-z]\s*$/.test(text) ? '\\b' : '(?!\\w|[.,]\\d)';
  return new RegExp(start + escaped(text) + end, 'i');
}
