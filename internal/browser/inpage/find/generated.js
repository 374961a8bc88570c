// Text that style sheets add to an element's name.

/** Reading styles element by element is the cheaper way for this many elements. */
const STYLE_READS_BEFORE_INDEX = 200;

/**
 * The text that CSS puts before or after the content of el, or with no pseudo, in its place.
 * @param {Element} el
 * @param {'' | '::before' | '::after'} pseudo
 */
function styledText(el, pseudo) {
  const style = pseudo ? getComputedStyle(el, pseudo) : styleOf(el);
  const { content } = style;
  if (!/"|attr\(/.test(content) || style.display === 'none' || style.visibility === 'hidden') return '';
  /** @type {string[]} */
  const tokens = content.match(/"(?:[^"\\]|\\.)*"|[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)])*\)|[^\s"]+/gs) ?? [];
  // What follows a slash is the alternative to what precedes it.
  const slash = tokens.lastIndexOf('/');
  const spoken = tokens.slice(slash + 1);
  if ((!pseudo && slash < 0) || !spoken.every((token) => /^("|attr\()/.test(token))) return '';
  // Firefox leaves attr() as it is written.
  const text = spoken.map((token) => (token.startsWith('"') ? unquoteCSS(token) : (attrOf(el, token.slice(5, -1).trim()) ?? ''))).join('');
  return style.display === 'inline' || !pseudo ? text : ` ${text} `;
}

/**
 * Whether CSS may add text to el. Reading a pseudo-element's style is the costliest part of computing a name, and few elements
 * have one. So on a large page the style sheets are searched first. When in doubt, the answer is true.
 * @param {Element} el
 */
function mayHaveStyledText(el) {
  const tally = oncePerPass(newStyleTally, document);
  if (++tally.reads < STYLE_READS_BEFORE_INDEX || usesShadows()) return true;
  return oncePerPass(elementsWithContentRules, document)?.has(el) ?? true;
}

function newStyleTally() {
  return { reads: 0 };
}

/**
 * The elements that a CSS `content` rule may apply to, or null if that is unknown.
 * @param {Document} doc @returns {Set<Element> | null}
 */
function elementsWithContentRules(doc) {
  const selectors = ['[style*=content i]'];
  /** @param {CSSRuleList} rules @param {boolean} nested @returns {boolean} whether every rule was understood */
  const gather = (rules, nested) =>
    [...rules].every((rule) => {
      if (rule instanceof CSSImportRule) return !rule.styleSheet || gather(rule.styleSheet.cssRules, nested);
      const content = 'style' in rule && rule.style instanceof CSSStyleDeclaration ? rule.style.content : '';
      if (content && !listHas('none normal', content)) {
        if (nested || !(rule instanceof CSSStyleRule)) return false;
        // Replace ::before and ::after with :is(*), so that the selector finds the element that has them.
        selectors.push(rule.selectorText.replace(/(?<!\\)::(before|after)\b/g, ':is(*)'));
      }
      const inner = 'cssRules' in rule && rule.cssRules instanceof CSSRuleList ? rule.cssRules : null;
      return !inner?.length || gather(inner, nested || rule instanceof CSSStyleRule || rule instanceof CSSScopeRule);
    });
  try {
    const sheets = [...doc.styleSheets, ...doc.adoptedStyleSheets];
    if (!sheets.every((sheet) => gather(sheet.cssRules, false))) return null;
    // An icon font has thousands of rules, and matching them all would cost more than it saves.
    return selectors.length > 200 ? null : new Set(selectCSS(doc, selectors.join()));
  } catch {
    // A sheet from another origin cannot be read.
    return null;
  }
}
