// The strings that locator() takes: CSS, XPath and text, joined by >>.

/** One link of a locator: it maps the elements found so far to the next. @typedef {(found: SearchRoot[], start: SearchRoot) => SearchRoot[]} Narrowing */

/** Selector engines of Playwright that are left out, each with what to write. @type {Record<string, string>} */
const ENGINE_ADVICE = {
  role: "getByRole('button', { name: 'Save' })",
  label: 'getByLabel()',
  placeholder: 'getByPlaceholder()',
  alt: 'getByAltText()',
  title: 'getByTitle()',
};

/** @param {string} selector @returns {Narrowing[]} */
function compileSelector(selector) {
  try {
    return splitSelector(selector).map(compileSelectorPiece);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new SyntaxError(`locator(${quoteJS(selector)}): ${error.message}`, { cause: error });
  }
}

/** Cuts selector at each >> outside quotes. @param {string} selector */
function splitSelector(selector) {
  const pieces = [];
  // In unquoted text an apostrophe opens no string.
  const piece = /\s*(text\s*=\s*[^\s"'`](?:(?!>>).)*|(?:\\.|(["'`])(?:\\.|(?!\2)[^\\])*\2|(?!>>).)*)(>>|$)/sy;
  for (let match; (match = piece.exec(selector));) {
    pieces.push(match[1].trim());
    if (!match[3]) break;
  }
  return pieces;
}

/** @param {string} piece @returns {Narrowing} */
function compileSelectorPiece(piece) {
  const [, named, rest] = /^([\w:*+-]+)\s*=(.*)$/s.exec(piece) ?? [];
  const guessed = /^(\(*\/\/|\.\.)/.test(piece) ? 'xpath' : /^(["']).*\1$/s.test(piece) ? 'text' : 'css';
  const engine = named ?? guessed;
  const body = rest ?? piece;
  switch (engine) {
    case 'css': {
      if (/^\.?\//.test(body)) throw new SyntaxError(`this is not CSS; for XPath write xpath=${body}`);
      const chains = parseCSS(body);
      return fromEachRoot((root) => findByCSS(root, chains));
    }
    case 'xpath':
      return fromEachRoot(compileXPath(body.trim()));
    case 'text':
      return fromEachRoot(compileTextSelector(body));
    case 'id':
    case 'data-testid':
    case 'data-test-id':
    case 'data-test':
      return fromEachRoot((root) => selectDeep(root, `[${engine}="${CSS.escape(body)}"]`));
    case 'nth':
      if (!/^-?\d+$/.test(body.trim())) throw new SyntaxError('nth= takes a whole number');
      return (found) => pickNth(found, Number(body));
    case 'visible':
      return keepElements((el) => isVisible(el) === (body.trim() === 'true'));
  }
  const advice = Object.hasOwn(ENGINE_ADVICE, engine) ? ENGINE_ADVICE[engine] : 'CSS, xpath=, text= or a getBy method';
  throw new SyntaxError(`${engine}= is not supported; use ${advice}`);
}

/** @param {string} path @returns {(root: SearchRoot) => Element[]} */
function compileXPath(path) {
  /** @param {string} source */
  const compile = (source) => {
    try {
      return new XPathEvaluator().createExpression(source);
    } catch {
      throw new SyntaxError(`${path} is not XPath 1.0`);
    }
  };
  const absolute = compile(path);
  const relative = path.startsWith('/') && path !== '/' ? compile(`.${path}`) : absolute;
  return (root) => {
    reportLongWork();
    const result = (root instanceof Document ? absolute : relative).evaluate(root);
    if (result.resultType !== XPathResult.UNORDERED_NODE_ITERATOR_TYPE) {
      throw new SyntaxError(`the XPath ${path} gives a value; it has to select elements`);
    }
    const found = [];
    for (let node; (node = result.iterateNext());) if (node instanceof Element) found.push(node);
    return inDocumentOrder(found);
  };
}

/** @param {string} body @returns {(root: SearchRoot) => Element[]} */
function compileTextSelector(body) {
  const regexp = /^\/(.*)\/([a-z]*)$/s.exec(body);
  if (regexp) return (root) => findByText(root, { text: regexp[1], flags: regexp[2], regexp: true });
  if (!/^(["']).*\1$/s.test(body)) return (root) => findByText(root, { text: body });
  const text = body.slice(1, -1).replace(/\\(.)/gs, '$1');
  return (root) =>
    selectDeep(root, ':not(head *)', root instanceof Element ? [root] : []).filter((el) => hasOwnTextRun(el, text));
}
