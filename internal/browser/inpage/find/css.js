// CSS as locator() reads it: it pierces open shadow roots, also across
// combinators, and has pseudo-classes for text and visibility. The browser
// matches the standard part of each compound selector; the rest is done here.

/**
 * One compound selector, such as `a.new:visible`.
 * @typedef {object} Compound
 * @property {string} combinator what joins it to the compound on its left
 * @property {string} native the part that the browser understands
 * @property {((el: Element, scope: SearchRoot) => boolean)[]} tests the rest
 * @property {boolean} isScope whether it has :scope
 */

/** @typedef {Compound[]} CompoundChain */

const CSS_TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\[\da-f]{1,6}\s?|\\.|\/\*.*?\*\/|::?[\w-]+|>>|\s+|./gis;

/**
 * Cuts source into tokens, of which a string and whatever is in brackets is one.
 * @param {string} source
 */
function cssTokens(source) {
  /** @type {string[]} */
  const tokens = [];
  let depth = 0;
  for (const token of source.match(CSS_TOKEN) ?? []) {
    if (token.startsWith('/*')) continue;
    if (token === '"' || token === "'") throw new SyntaxError(`a ${token} is never closed`);
    if (depth) tokens[tokens.length - 1] += token;
    else tokens.push(token);
    if (token === '(' || token === '[') depth++;
    if ((token === ')' || token === ']') && --depth < 0) throw new SyntaxError(`a ${token} closes nothing`);
  }
  if (depth) throw new SyntaxError('a bracket is never closed');
  return tokens;
}

/** The pieces of source between its outermost commas, as tokens. @param {string} source */
function cssArguments(source) {
  /** @type {string[][]} */
  const pieces = [[]];
  for (const token of cssTokens(source)) {
    if (token === ',') pieces.push([]);
    else pieces[pieces.length - 1].push(token);
  }
  return pieces;
}

/** The value of a CSS string. @param {string} quoted */
function unquoteCSS(quoted) {
  return quoted.slice(1, -1).replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex, plain) => {
    if (!hex) return plain === '\n' ? '' : plain;
    const code = parseInt(hex, 16);
    return code && code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  });
}

/** @param {string} source @returns {CompoundChain[]} */
function parseCSS(source) {
  return cssArguments(source).map(parseCompoundChain);
}

/** @param {string[]} tokens @returns {CompoundChain} */
function parseCompoundChain(tokens) {
  /** @type {CompoundChain} */
  const chain = [];
  /** @type {Compound | null} */
  let open = null;
  let combinator = ' ';
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (!token.trim()) {
      open = null;
    } else if (listHas('> + ~', token)) {
      if (combinator !== ' ') throw new SyntaxError(`nothing stands between ${combinator} and ${token}`);
      if (!chain.length) chain.push({ combinator, native: '', tests: [], isScope: true });
      combinator = token;
      open = null;
    } else {
      if (!open) chain.push((open = { combinator, native: '', tests: [], isScope: false }));
      combinator = ' ';
      const brackets = token.startsWith(':') && tokens[i + 1]?.startsWith('(') ? tokens[++i] : '';
      const test = token.startsWith(':') && pseudoClassTest(token.toLowerCase(), brackets.slice(1, -1));
      if (test) open.tests.push(test);
      else if (token.toLowerCase() === ':scope') open.isScope = true;
      else if (token.startsWith('::')) throw new SyntaxError(`${token} is no element; find the element that has it`);
      else open.native += token + brackets;
    }
  }
  if (!chain.length) throw new SyntaxError('a selector is empty');
  if (combinator !== ' ') throw new SyntaxError(`nothing follows ${combinator}`);
  for (const { native } of chain) {
    if (native && !isNativeCSS(native)) throw new SyntaxError(`${native} is not CSS`);
  }
  return chain;
}

/** @param {string} css */
function isNativeCSS(css) {
  try {
    new DocumentFragment().querySelector(css);
    return true;
  } catch {
    return false;
  }
}

/** Pseudo-classes of Playwright and jQuery that are left out, each with what to write. @type {Record<string, string>} */
const PSEUDO_CLASS_ADVICE = {
  ':contains': ':has-text("…")',
  ':first': 'first()',
  ':last': 'last()',
  ':eq': 'nth()',
  ':hidden': 'filter({ visible: false })',
  ':selected': ':checked',
  ':light': 'plain CSS',
  ':above :below :left-of :right-of :near': 'filter({ has }) or filter({ hasText }) on a shared container',
};

/**
 * The test for a pseudo-class that the browser cannot be left to match, else null.
 * @param {string} name
 * @param {string} inside what stands in its brackets
 * @returns {Compound['tests'][0] | null}
 */
function pseudoClassTest(name, inside) {
  /** @param {number} most */
  const strings = (most) => {
    const values = cssArguments(inside).map((tokens) => tokens.filter((token) => token.trim()));
    if (values.length > most || values.some((tokens) => tokens.length !== 1 || !/^["']/.test(tokens[0]))) {
      throw new SyntaxError(`${name} takes a string in quotes, as in ${name}("Save")`);
    }
    return values.map(([quoted]) => unquoteCSS(quoted));
  };
  switch (name) {
    case ':visible':
      return isVisible;
    case ':has-text': {
      const test = textTest({ text: strings(1)[0] });
      return (el) => !holdsNoText(el) && test(fullText(el));
    }
    case ':text':
    case ':text-matches': {
      const [text, flags] = strings(name === ':text' ? 1 : 2);
      const test = textTest({ text, flags, regexp: name !== ':text' });
      return (el) => isSmallestWithText(el, test);
    }
    case ':text-is': {
      const [text] = strings(1);
      return (el) => hasOwnTextRun(el, text);
    }
    case ':is':
    case ':where':
    case ':not': {
      const chains = parseCSS(inside);
      return (el, scope) => chains.some((chain) => matchesChain(el, chain, scope)) !== (name === ':not');
    }
    case ':has': {
      const chains = parseCSS(inside);
      const whole = `:has(${inside})`;
      const plain = !/:scope/i.test(inside) && chains.flat().every((c) => !c.tests.length) && isNativeCSS(whole);
      return (el) =>
        plain && !usesShadows() ? matchesCSS(el, whole) : chains.some((chain) => findByChain(el, chain).length);
    }
    case ':nth-match': {
      const [, css, n] = /^(.*),\s*([1-9]\d*)\s*$/s.exec(inside) ?? [];
      if (!css) throw new SyntaxError(':nth-match takes a selector and a number from 1');
      const chains = parseCSS(css);
      /** @param {SearchRoot} scope */
      const pick = (scope) => findByCSS(scope, chains)[Number(n) - 1] ?? null;
      return (el, scope) => el === oncePerPass(pick, scope);
    }
  }
  const advice = Object.entries(PSEUDO_CLASS_ADVICE).find(([names]) => listHas(names, name));
  if (advice) throw new SyntaxError(`${name} is not supported; use ${advice[1]}`);
  return null;
}

/** Whether one run of the text directly in el is exactly text. @param {Element} el @param {string} text */
function hasOwnTextRun(el, text) {
  if (holdsNoText(el)) return false;
  const wanted = foldSpace(text);
  const runs = ownTextRuns(el);
  return runs.length ? runs.some((run) => foldSpace(run) === wanted) : !wanted;
}

/** @param {SearchRoot} scope @param {CompoundChain[]} chains */
function findByCSS(scope, chains) {
  if (chains.length === 1) return findByChain(scope, chains[0]);
  return inDocumentOrder(chains.flatMap((chain) => findByChain(scope, chain)));
}

/** What :scope stands for. @param {SearchRoot} scope */
function scopeElement(scope) {
  return scope instanceof Element ? scope : childElementsOf(scope)[0];
}

/** @param {SearchRoot} scope @param {CompoundChain} chain */
function findByChain(scope, chain) {
  const last = chain[chain.length - 1];
  const css = last.native || '*';
  /** @type {Element[]} */
  let candidates;
  if (last.isScope) {
    candidates = [scopeElement(scope)].filter(Boolean);
  } else if (chain[0].isScope && scope instanceof Element && listHas('+ ~', chain[1].combinator)) {
    candidates = [];
    const onlyNext = chain[1].combinator === '+' && !listHas('+ ~', chain[2]?.combinator ?? '');
    for (let el = nativeDOM.nextElement.call(scope); el; el = onlyNext ? null : nativeDOM.nextElement.call(el)) {
      candidates.push(el);
      selectDeep(el, css, candidates);
    }
  } else {
    candidates = selectDeep(scope, css);
    if (chain.length === 1 && !last.tests.length) return candidates;
  }
  const matches = chainMatcher(chain, scope);
  return candidates.filter((el) => matches(el));
}

/** @param {Element} el @param {CompoundChain} chain @param {SearchRoot} scope */
function matchesChain(el, chain, scope) {
  return chainMatcher(chain, scope)(el);
}

/**
 * Returns a test that reads chain from right to left. Unlike in the DOM's own
 * queries, every compound has to match inside scope.
 * @param {CompoundChain} chain
 * @param {SearchRoot} scope
 */
function chainMatcher(chain, scope) {
  const anchored = chain.some((compound) => compound.isScope);
  /** Whether anything from an element onwards matches: kept, so that `a ~ b` and `a b` stay linear. @type {Map<Element, boolean>[]} */
  const reached = [];

  /** @param {Element} el @param {number} i @returns {boolean} */
  const matches = (el, i = chain.length - 1) => {
    const { native, tests, isScope } = chain[i];
    if (isScope ? el !== scopeElement(scope) : el === scope && !anchored) return false;
    if (native && !matchesCSS(el, native)) return false;
    return (i === 0 || matchesLeftOf(el, i)) && tests.every((test) => test(el, scope));
  };

  /** @param {Element} start @param {number} i */
  const matchesLeftOf = (start, i) => {
    const { combinator } = chain[i];
    /** @param {Element} el */
    const step = (el) => {
      if (el === scope && !anchored) return null;
      return combinator === '+' || combinator === '~' ? nativeDOM.previousElement.call(el) : parentOf(el);
    };
    let el = step(start);
    if (combinator === '>' || combinator === '+') return el !== null && matches(el, i - 1);
    const known = (reached[i] ??= new Map());
    const passed = [];
    let answer = false;
    for (; el && !answer; el = step(el)) {
      if (known.has(el)) {
        answer = known.get(el) === true;
        break;
      }
      passed.push(el);
      answer = matches(el, i - 1);
    }
    for (const each of passed) known.set(each, answer);
    return answer;
  };
  return matches;
}
