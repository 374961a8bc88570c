/** The number in a text such as "-$1,200.50" or "1.200,50 €", or NaN. @param {string} text */
function numberIn(text) {
  const digits = text.match(/\d(?:[\d.,]|\s(?=\d{3}\b))*/)?.[0].replace(/\s|[.,]$/g, '');
  if (!digits) return NaN;
  const decimalComma = /,(\d{1,2}|\d{4,})$|\..*[.,]/.test(digits);
  const plain = decimalComma ? digits.replace(/\./g, '').replace(',', '.') : digits.replace(/,/g, '');
  return /(^|\s|\W)[-−][^\w\s]?\d/.test(text) ? -plain : +plain;
}
