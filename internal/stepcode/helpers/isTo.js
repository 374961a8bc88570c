/** Whether a request went to a path or URL. Its query counts only if the address has one. @param {any} request @param {string} address */
function isTo(request, address) {
  const sent = new URL(request.url());
  if (!/^https?:/.test(sent.protocol)) return false;
  const wanted = new URL(address, sent.origin);
  return sent.origin === wanted.origin && sent.pathname === wanted.pathname && [sent.search, ''].includes(wanted.search);
}
