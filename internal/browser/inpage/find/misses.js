// Why a locator found nothing, and what may have been meant.

const TEXT_FINDERS = ['text', 'label', 'placeholder', 'alt', 'title', 'testid'];

/**
 * Hints for a locator that found nothing, one per line.
 * @param {LocatorPart[]} parts
 * @param {SearchRoot} [root]
 * @returns {Hint[]}
 */
function nearMisses(parts, root = document) {
  return inOnePass(() => {
    const at = parts.findIndex((_, i) => !queryAll(parts.slice(0, i + 1), root).length);
    if (at < 0) return [];
    const before = parts.slice(0, at);
    const part = parts[at];
    const found = queryAll(before, root);
    const hints = [];
    if (at > 0) {
      const count = `${found.length} element${found.length === 1 ? '' : 's'}`;
      hints.push(hint`${before} finds ${count}, but then ${[part]} finds none`);
    } else if (parts.length > 1) {
      hints.push(hint`its first link, ${[part]}, finds nothing`);
    }
    /** @param {LocatorPart} other */
    const instead = (other) => queryAll([...before, other], root);
    const misses = part.kind === 'role' ? roleMisses : part.kind === 'ui' ? finderMisses : otherMisses;
    hints.push(...misses(part, instead, found));

    const searches = ['role', 'selector', ...TEXT_FINDERS].includes(part.kind);
    const [elsewhere] = searches && at > 0 ? queryAll([part], root) : [];
    if (elsewhere) hints.push(hint`${[part]} does match elsewhere, as ${chooseLocator(elsewhere)}`);
    hints.push(...frameMisses(parts, root));
    return hints;
  });
}

/** @param {LocatorPart} part @param {(other: LocatorPart) => Element[]} instead */
function roleMisses(part, instead) {
  const { value: role = '', text, options = {} } = part;
  if (!listHas(ARIA_ROLES, role.toLowerCase())) {
    const [nearest] = nearestTexts(role, ARIA_ROLES.split(/\s+/));
    return [hint`${quoteJS(role)} is not an ARIA role; the nearest is ${quoteJS(nearest)}`];
  }
  const hints = [];
  const [hidden] = instead({ ...part, options: { ...options, includeHidden: true } });
  if (hidden) hints.push(hint`a hidden element matches: ${describeElement(hidden)}, ${whyHidden(hidden)}`);

  const { includeHidden, ...states } = options;
  const [inOtherState] = Object.keys(states).length ? instead({ ...part, options: { includeHidden } }) : [];
  if (inOtherState) {
    const actual = Object.keys(states).map((state) =>
      state === 'description'
        ? `description: ${quoteJS(clip(descriptionOf(inOtherState), 80))}`
        : `${state}: ${ariaState(inOtherState, state) ?? 'not set'}`,
    );
    return [...hints, hint`${describeElement(inOtherState)} matches but for its state, which is ${actual.join(', ')}`];
  }

  const ofRole = instead({ kind: 'role', value: role });
  if (text) {
    const test = textTest(text, part.exact);
    const controls = instead({
      kind: 'selector',
      value: 'a,button,input,select,textarea,h1,h2,h3,h4,h5,h6,img,[role]',
    });
    const others = controls.filter((el) => roleOf(el) && test(oncePerPass(nameIfShown, el)) && !isAriaHidden(el));
    for (const el of others.slice(0, 2)) hints.push(hint`that name has the role ${roleOf(el)}: ${chooseLocator(el)}`);
    const [plain] = hints.length ? [] : instead({ kind: 'text', text, exact: part.exact }).filter(isShown);
    if (plain) hints.push(hint`that text is on ${describeElement(plain)}: ${chooseLocator(plain)}`);
    const names = ofRole.map((el) => oncePerPass(nameIfShown, el));
    hints.push(...nearestHint(`names for the role ${role}`, text, names));
    const unnamed = ofRole.find((_, i) => !names[i]);
    if (unnamed) hints.push(hint`one ${role} has no name: ${chooseLocator(unnamed)}`);
  }
  if (!ofRole.length && !hidden) hints.push(hint`nothing shown there has the role ${role}`);
  return hints;
}

/**
 * @param {LocatorPart} part a word of ui
 * @param {(other: LocatorPart) => Element[]} instead
 * @param {Element[]} found what the links before part found
 */
function finderMisses(part, instead, found) {
  const { value: word, text } = part;
  if (word === 'any' || word === 'part') return [];
  const holders = text ? instead({ kind: 'text', text }) : word === 'shown' ? found : [];
  if (holders.length && !holders.some(isShown)) return [hint`${describeElement(holders[0])} is not shown: ${whyNotShown(holders[0])}`];
  if (!text) return [];
  const inWords = { ...part, text: { text: text.text, reads: 'words' } };
  if (text.reads === 'text' && word !== 'shown' && instead(inWords).length) return [hint`that is only a part of the text; ${[inWords]} does match`];
  const shown = (/** @type {string} */ css) => instead({ kind: 'selector', value: css }).filter(isShown);
  if (word === 'column') {
    const tables = new Set([...found.filter((el) => matchesCSS(el, ROWS)).map(tableOf), ...shown(TABLES)]);
    return nearestHint('columns', text, [...tables].flatMap((table) => headersOf(table).flatMap(namesOfColumn)));
  }
  if (word === 'section') return nearestHint('titles', text, shown(TITLES).map(textAsRead));
  const [holder] = holders.filter(isShown);
  if (holder && word !== 'shown') return [hint`that text is on ${describeElement(holder)}, but no ${word ?? ''} goes with it`];
  const names = word === 'field' ? shown(FIELDS).flatMap((el) => [...labelTextsOf(el), attrOf(el, 'placeholder') ?? '']).map(foldSpace) : [];
  return names.some(Boolean) ? nearestHint('fields', text, names) : nearestShownHint(text, instead);
}

/** @param {Element} el */
function whyNotShown(el) {
  if (!isRendered(el)) return `it is ${closestDrawn(el, 'details:not([open])') ? 'inside a closed <details>' : 'not displayed'}`;
  return isTransparent(el) ? 'it is transparent' : 'it is folded away, off the screen, or only for screen readers';
}

/** The nearest of the texts that a person can read. @param {TextPattern} wanted @param {(other: LocatorPart) => Element[]} instead */
function nearestShownHint(wanted, instead) {
  const holders = instead({ kind: 'selector', value: ':not(head *)' }).filter((el) => !holdsNoText(el) && ownTextRuns(el).some((run) => run.trim()));
  // textAsRead is slow, so first narrow the candidates down by their raw text.
  const byText = Map.groupBy(holders, (el) => foldSpace(fullText(el).slice(0, 1000)));
  const near = nearestTexts(wanted.text, [...byText.keys()], 30).flatMap((text) => byText.get(text)?.find(isShown) ?? []);
  return nearestHint('texts', wanted, near.map((el) => foldSpace(textAsRead(el))));
}

/** @param {Element} el */
function whyHidden(el) {
  const veil = closestAcross(el, '[aria-hidden=true i]');
  if (veil) return `under aria-hidden on ${veil === el ? 'itself' : describeElement(veil)}`;
  let top = el;
  for (let above = parentOf(el); above && isAriaHidden(above); above = parentOf(above)) top = above;
  if (top !== el) return `inside the hidden ${describeElement(top)}`;
  return closestAcross(el, 'details:not([open])') ? 'inside a closed <details>' : 'which is not displayed';
}

/**
 * @param {LocatorPart} part
 * @param {(other: LocatorPart) => Element[]} instead
 * @param {Element[]} found what the links before part found
 */
function otherMisses(part, instead, found) {
  if (part.kind === 'filter' && part.hasText) {
    const texts = found.map((el) => foldSpace(fullText(el)));
    return nearestHint('texts', part.hasText, texts);
  }
  const { kind, text } = part;
  if (!text) return [];
  /** @param {string} value */
  const all = (value) => instead({ kind: 'selector', value });
  const hints = [];
  for (const other of TEXT_FINDERS) {
    const guess = { ...part, kind: other, exact: other !== 'testid' && part.exact };
    if (other !== kind && instead(guess).length) hints.push(hint`${[guess]} does match`);
  }
  if (kind === 'text') {
    const test = textTest(text, part.exact);
    const field = all('input,textarea').find((el) => !isPasswordField(el) && test(Reflect.get(el, 'value') ?? ''));
    if (field) hints.push(hint`that is the value of ${chooseLocator(field)}; toHaveValue checks a value`);
    return [...hints, ...nearestShownHint(text, instead)];
  }
  if (kind === 'label') {
    return [...hints, ...nearestHint('labels', text, all(LABELLED_CSS).flatMap(labelTextsOf).map(foldSpace))];
  }
  const attributes = kind === 'testid' ? findSettings.testIdAttributes : [kind];
  const values = attributes.flatMap((name) => all(`[${CSS.escape(name)}]`).map((el) => attrOf(el, name) ?? ''));
  return [...hints, ...nearestHint(`values of ${attributes.join(', ')}`, text, values)];
}

/** Locators do not look into frames, which is easily forgotten. @param {LocatorPart[]} parts @param {SearchRoot} root */
function frameMisses(parts, root) {
  const hints = [];
  for (const frame of selectDeep(root, 'iframe,frame').filter(isVisible).slice(0, 10)) {
    const inner = /** @type {HTMLIFrameElement} */ (frame).contentDocument;
    if (!inner) {
      hints.push(hint`a frame from another origin was not searched; enter it with ${chooseFrame(frame)}`);
      continue;
    }
    // The frame's nodes belong to another JavaScript realm, which this code cannot search. So it searches a copy of them.
    const copy = document.implementation.createHTMLDocument();
    if (inner.body) copy.body.append(copy.importNode(inner.body, true));
    const blind = parts.map((p) => (p.kind === 'role' ? { ...p, options: { ...p.options, includeHidden: true } } : p));
    if (queryAll(blind, copy).length) hints.unshift(hint`it matches inside a frame; start with ${chooseFrame(frame)}`);
  }
  return hints.slice(0, 2);
}

/** @param {string} what @param {TextPattern} wanted @param {string[]} texts */
function nearestHint(what, wanted, texts) {
  const nearest = nearestTexts(wanted.text, texts).map((text) => quoteJS(clip(text, 80)));
  return nearest.length ? [hint`nearest ${what}: ${nearest.join(', ')}`] : [];
}

/** The texts that share the most pairs of letters with wanted (Dice's coefficient). @param {string} wanted @param {string[]} texts */
function nearestTexts(wanted, texts, most = 5) {
  /** @param {string} text */
  const pairsOf = (text) => {
    const padded = ` ${text.slice(0, 200).toLowerCase()} `;
    const pairs = new Set();
    for (let i = 1; i < padded.length; i++) pairs.add(padded.charCodeAt(i - 1) * 0x10000 + padded.charCodeAt(i));
    return pairs;
  };
  const target = pairsOf(wanted);
  return [...new Set(texts)]
    .filter(Boolean)
    .map((text) => {
      const pairs = pairsOf(text);
      let shared = 0;
      for (const pair of target) if (pairs.has(pair)) shared++;
      return { text, score: shared / (pairs.size + target.size) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ text }) => text);
}
