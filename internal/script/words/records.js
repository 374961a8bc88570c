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

  // These stand for the open parts of an address while it is parsed as a URL.
  const [ANY_TEXT, ANY_PART] = ['zzanytextzz', 'zzanypartzz'];

  /** @param {string} sent @param {string} wanted */
  function fitsPattern(sent, wanted) {
    const literal = wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return sent === wanted || (literal.includes('zzany') && sent.search(`^${literal.replaceAll(ANY_TEXT, '.*').replaceAll(ANY_PART, '[^/&]+')}$`) === 0);
  }

  /**
   * In the address, * is any text, and {id}, :id, <id> or [id] is one part of a path. The query counts only if the address has one.
   * @param {any} request
   * @param {string} address
   * @param {boolean} widely A final slash or further parameters make no difference. A denial must not pass because of them.
   */
  function isTo(request, address, widely) {
    const sent = new URL(request.url());
    if (!/^https?:/.test(sent.protocol)) return false;
    const pattern = address.replace(/\*+|\{\w+\.\.\.\}/g, ANY_TEXT).replace(/\{[\w-]+\}|<[\w:]+>/g, ANY_PART).replace(/\/(:\w+|\[\w+\])/g, `/${ANY_PART}`);
    const wanted = new URL(pattern, sent.origin);
    const path = (/** @type {URL} */ url) => url.origin + (widely ? url.pathname.replace(/\/$/, '') : url.pathname);
    const query = (/** @type {URL} */ url) => (widely ? url.search.slice(1).split('&') : [url.search]);
    return fitsPattern(path(sent), path(wanted)) && (!wanted.search || query(wanted).every((part) => query(sent).some((each) => fitsPattern(each, part))));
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

  /** @param {string} source @param {(record: any, wanted: WantedRecords, denies: boolean) => boolean} fits */
  const matcher = (source, fits) => ({
    source,
    /** @param {any[]} records @param {WantedRecords} wanted @param {boolean} not */
    judge(records, wanted, not) {
      // One is enough, and the oldest records are the ones that get dropped.
      if (wanted.times === undefined && !not) {
        const newest = records.findLast((record) => fits(record, wanted, false));
        return { holds: !!newest, found: newest ? [newest] : [] };
      }
      const times = wanted.times ?? { atLeast: 1 };
      const found = records.filter((record) => fits(record, wanted, isWithin(0, times) !== not));
      return { holds: isWithin(found.length, times), found };
    },
  });

  return {
    toHaveSent: matcher('requests', (request, { method, to, status, failed }, denies) =>
      (method === undefined || request.method() === method.toUpperCase()) &&
      (to === undefined || isTo(request, to, denies)) &&
      (status === undefined || request.existingResponse()?.status() === status) &&
      (failed === undefined || (failed ? hasFailed(request) : !!request.existingResponse() && !hasFailed(request))) &&
      (to !== undefined || !isIcon(request.url()))),
    toHaveLogged: matcher('consoleMessages', (message, { level, text }) =>
      (level === undefined || (message.type() === level && !isIcon(message.location().url))) &&
      (text === undefined || says(message.text(), text))),
    toHaveThrown: matcher('pageErrors', (error, { text }) => text === undefined || says(error.message, text)),
  };
}
