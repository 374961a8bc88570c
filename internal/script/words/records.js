// The words for what a page did out of sight. They run in the step runtime and under Playwright,
// so they use no global. Reading what a record has lost ends the step, so they read as little as they can.

/** @typedef {{ lessThan?: number, atMost?: number, exactly?: number, atLeast?: number, moreThan?: number }} TimesLimits */
/** @typedef {{ method?: string, to?: string, status?: number, failed?: boolean, level?: string, text?: string | RegExp, times?: number | TimesLimits }} WantedRecords */

/**
 * Returns each matcher: the method of the page that lists its records, and how it judges that list.
 * @param {typeof globalThis.URL} URL
 */
function recordMatchers(URL) {
  // A browser asks every site for its icon, unbidden.
  const isIcon = (/** @type {string} */ url) => url.endsWith('/favicon.ico');

  /** The query counts only if the address has one. @param {any} request @param {string} address */
  function isTo(request, address) {
    const sent = new URL(request.url());
    if (!/^https?:/.test(sent.protocol)) return false;
    const wanted = new URL(address, sent.origin);
    return sent.origin === wanted.origin && sent.pathname === wanted.pathname && [sent.search, ''].includes(wanted.search);
  }

  /** A request that the page gave up has not failed. @param {any} request */
  function hasFailed(request) {
    const failure = request.failure();
    return (request.existingResponse()?.status() ?? 0) >= 400 || (!!failure && !/ABORTED/.test(failure.errorText));
  }

  /** @param {string} said @param {string | RegExp} text */
  function says(said, text) {
    const plain = (/** @type {string} */ s) => s.trim().replace(/\s+/g, ' ').toLowerCase();
    return typeof text === 'string' ? plain(said).includes(plain(text)) : said.search(text) >= 0;
  }

  /** @param {number} n @param {number | TimesLimits} times */
  function isWithin(n, times) {
    const { exactly = n, atLeast = n, atMost = n, moreThan = -1, lessThan = n + 1 } = typeof times === 'number' ? { exactly: times } : times;
    return n === exactly && n >= atLeast && n <= atMost && n > moreThan && n < lessThan;
  }

  /** @param {string} source @param {(record: any, wanted: WantedRecords) => boolean} fits */
  const matcher = (source, fits) => ({
    source,
    /** @param {any[]} records @param {WantedRecords} wanted @param {boolean} not */
    judge(records, wanted, not) {
      // One is enough, and the oldest records are the ones that get dropped.
      if (wanted.times === undefined && !not) {
        const newest = records.findLast((record) => fits(record, wanted));
        return { holds: !!newest, found: newest ? [newest] : [] };
      }
      const found = records.filter((record) => fits(record, wanted));
      return { holds: isWithin(found.length, wanted.times ?? { atLeast: 1 }), found };
    },
  });

  return {
    toHaveSent: matcher('requests', (request, { method, to, status, failed }) =>
      (method === undefined || request.method() === method.toUpperCase()) &&
      (to === undefined || isTo(request, to)) &&
      (status === undefined || request.existingResponse()?.status() === status) &&
      (failed === undefined || (failed ? hasFailed(request) : !!request.existingResponse() && !hasFailed(request))) &&
      (to !== undefined || !isIcon(request.url()))),
    toHaveLogged: matcher('consoleMessages', (message, { level, text }) =>
      (level === undefined || (message.type() === level && !isIcon(message.location().url))) &&
      (text === undefined || says(message.text(), text))),
    toHaveThrown: matcher('pageErrors', (error, { text }) => text === undefined || says(error.message, text)),
  };
}
