/** The time in a text such as "2027-03-14" or "14 Mar 2027, 9:30 pm", or NaN. @param {string} text */
function dateIn(text, dayFirst = false) {
  const [time = '', hour = 0, minute = 0, second = 0, half = ''] = text.match(/(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?/i) ?? [];
  const [a, b, c] = (text.replace(time, '').match(/\d+/g) ?? []).map(Number);
  const name = text.match(/\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i)?.[0].toLowerCase();
  const named = name && 'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name) / 3 + 1;
  const [year, month, day] = named ? [Math.max(a, b), named, Math.min(a, b)] : a > 31 ? [a, b, c] : dayFirst ? [c, b, a] : [c, a, b];
  const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  return month <= 12 ? Date.UTC(year, month - 1, day, hours, +minute, +second) : NaN;
}
