// Locators: from a chain of parts to the elements that it finds.

/**
 * One link of a locator, as op.Part writes it.
 * @typedef {object} LocatorPart
 * @property {string} kind
 * @property {string} [value]
 * @property {TextPattern} [text]
 * @property {boolean} [exact]
 * @property {Record<string, any>} [options]
 * @property {LocatorPart[]} [has]
 * @property {LocatorPart[]} [hasNot]
 * @property {TextPattern} [hasText]
 * @property {TextPattern} [hasNotText]
 * @property {boolean} [visible]
 * @property {number} [index]
 * @property {LocatorPart[]} [other]
 */

/**
 * The elements that a locator finds under root. A locator that is wrong on
 * any page throws a SyntaxError, whatever this page holds.
 * @param {LocatorPart[]} parts
 * @param {SearchRoot} [root]
 * @returns {Element[]}
 */
function queryAll(parts, root = document) {
  return inOnePass(() => compileLocator(parts)(root));
}

/** @param {LocatorPart[]} parts @returns {(root: SearchRoot) => Element[]} */
function compileLocator(parts) {
  const links = parts.flatMap((part, i) => [i > 0 && searchesInside(part) ? (/** @type {SearchRoot[]} */ found) => found.flatMap(partsOfRow) : [], compilePart(part)].flat());
  return (root) => links.reduce((found, link) => link(found, root), [root]).filter((el) => el instanceof Element);
}

/** Whether a part looks inside what has been found, and does not just choose among it. @param {LocatorPart} part */
function searchesInside({ kind, value }) {
  return !listHas('filter nth and or', kind) && !(kind === 'ui' && value === 'shown');
}

/** @param {(root: SearchRoot) => Element[]} find @returns {Narrowing} */
function fromEachRoot(find) {
  return (roots) => (roots.length === 1 ? find(roots[0]) : [...new Set(roots.flatMap((root) => find(root)))]);
}

/** @param {(el: Element) => boolean} test @returns {Narrowing} */
function keepElements(test) {
  return (found) => found.filter((el) => el instanceof Element && test(el));
}

/** @param {SearchRoot[]} found @param {number} index negative from the end */
function pickNth(found, index) {
  const el = found.at(index);
  return el ? [el] : [];
}

/** @param {LocatorPart} part @returns {Narrowing | Narrowing[]} */
function compilePart(part) {
  const text = part.text ?? { text: '' };
  switch (part.kind) {
    case 'role':
      return fromEachRoot(compileRole(part));
    case 'text':
      return fromEachRoot((root) => findByText(root, text, part.exact));
    case 'label': {
      const test = textTest(text, part.exact);
      return fromEachRoot((root) =>
        selectDeep(root, LABELLED_CSS).filter((el) => oncePerPass(labelTextsOf, el).some(test)),
      );
    }
    case 'placeholder':
    case 'alt':
    case 'title':
      return fromEachRoot(compileAttribute([part.kind], text, part.exact));
    case 'testid':
      return fromEachRoot(compileAttribute(findSettings.testIdAttributes, text, true));
    case 'selector':
      return compileSelector(part.value ?? '');
    case 'ui':
      return fromEachRoot(WORD_FINDERS[part.value ?? ''](part));
    case 'within':
      return fromEachRoot(compileLocator(part.other ?? []));
    case 'filter':
      return compileFilter(part).map(keepElements);
    case 'nth':
      return (found) => pickNth(found, part.index ?? 0);
    case 'and': {
      const other = compileLocator(part.other ?? []);
      return (found, start) => {
        const first = new Set(found);
        return other(start).filter((el) => first.has(el));
      };
    }
    case 'or': {
      const other = compileLocator(part.other ?? []);
      return (found, start) => inDocumentOrder([...found.filter((el) => el instanceof Element), ...other(start)]);
    }
    case 'frame':
      throw new SyntaxError('a locator inside filter(), and(), or() or locator() cannot enter a frame; enter it first');
    default:
      throw new SyntaxError(`unknown kind of locator: ${part.kind}`);
  }
}

/** @param {LocatorPart} part */
function compileFilter({ hasText, hasNotText, has, hasNot, visible }) {
  /** @type {((el: Element) => boolean)[]} */
  const tests = [];
  /** @param {TextPattern | undefined} pattern @param {boolean} wanted */
  const byText = (pattern, wanted) => {
    if (!pattern?.text) return;
    if (isExpression(pattern)) {
      const test = textTest(pattern);
      tests.push((el) => test(fullText(el)) === wanted);
    } else {
      const needle = foldSpaceAndCase(pattern.text);
      tests.push((el) => oncePerPass(searchableText, el).includes(needle) === wanted);
    }
  };
  /** @param {LocatorPart[] | undefined} parts @param {boolean} wanted */
  const byContent = (parts, wanted) => {
    if (!parts) return;
    const find = compileLocator(parts);
    tests.push((el) => find(el).length > 0 === wanted);
  };
  byText(hasText, true);
  byText(hasNotText, false);
  byContent(has, true);
  byContent(hasNot, false);
  if (visible !== undefined) tests.push((el) => isVisible(el) === visible);
  return tests;
}

/**
 * Unlike text, an attribute is compared with its white space as written.
 * @param {string[]} names
 * @param {TextPattern} pattern
 * @param {boolean} [exact]
 * @returns {(root: SearchRoot) => Element[]}
 */
function compileAttribute(names, pattern, exact) {
  const whole = exact && !isExpression(pattern);
  const css = names.map((name) => `[${CSS.escape(name)}${whole ? `="${CSS.escape(pattern.text)}"` : ''}]`).join();
  if (whole) return (root) => selectDeep(root, css);
  const lower = pattern.text.toLowerCase();
  const test = isExpression(pattern) ? textTest(pattern) : (/** @type {string} */ v) => v.toLowerCase().includes(lower);
  return (root) =>
    selectDeep(root, css).filter((el) =>
      names.some((name) => {
        const value = attrOf(el, name);
        return value !== null && test(value);
      }),
    );
}

/** @param {LocatorPart} part @returns {(root: SearchRoot) => Element[]} */
function compileRole({ value = '', text, exact, options = {} }) {
  const role = value.toLowerCase();
  if (!role) throw new SyntaxError('getByRole needs a role, such as button');
  const { includeHidden = false, description, ...states } = options;
  // Cheap tests come first; most candidates never have their style read.
  /** @type {((el: Element) => boolean)[]} */
  const tests = [(el) => roleOf(el) === role];
  for (const [state, wanted] of Object.entries(states)) {
    if (wanted === null) continue;
    if (state !== 'disabled' && !Object.hasOwn(STATE_ROLES, state)) {
      throw new SyntaxError(`getByRole has no option ${state}`);
    }
    if (state !== 'disabled' && !listHas(STATE_ROLES[state], role)) {
      const roles = STATE_ROLES[state].split(/\s+/).join(', ');
      throw new SyntaxError(`getByRole('${role}') cannot take ${state}, which is for the roles ${roles}`);
    }
    tests.push((el) => ariaState(el, state) === wanted);
  }
  if (text) {
    const test = textTest(text, exact);
    tests.push((el) => test(includeHidden ? nameIfShown(el, true) : oncePerPass(nameIfShown, el)));
  }
  if (description !== undefined && description !== null) {
    const test = textTest(typeof description === 'string' ? { text: description } : description, exact);
    tests.push((el) => test(descriptionOf(el, includeHidden)));
  }
  if (!includeHidden) tests.push((el) => !isAriaHidden(el));
  const css = roleCandidatesCSS(role);
  return (root) => shortlistByName(selectDeep(root, css), text).filter((el) => tests.every((test) => test(el)));
}
