// One line of the snapshot: kind "name" [state]: "content" → locator

const NAME_LIMIT = 100;
const TEXT_LIMIT = 300;
const OPTION_LIMIT = 15;
const CELL_LIMIT = 20;

/**
 * @typedef {object} LineContext
 * @property {string} origin the app's, which links leave out
 * @property {string} sentence in lower case
 * @property {MentionTerm[]} terms
 * @property {number} room the most characters that one piece of text may take
 */

/** An entry's line, or '' if that would tell nothing. @param {OutlineEntry} entry @param {LineContext} context */
function snapshotLine(entry, context) {
  const locator = locatorOfEntry(entry, context);
  const line = describeNode(entry.node, locator, entry.item !== null, context);
  const onlyRepeats = entry.node.repeats && line.startsWith('text:');
  const isIdle = !entry.children.length && (line === 'clickable' || onlyRepeats);
  return { text: locator ? `${line} → ` : isIdle ? '' : line, locator };
}

/** A line, up to its locator. @param {OutlineNode} node @param {LocatorPart[] | null} locator @param {boolean} inItem @param {LineContext} context @returns {string} */
function describeNode(node, locator, inItem, context) {
  const { kind, el, name } = node;
  const head = (kind === 'box' && el ? boxTag(el) : kind) + (name && ` ${quoteExcerpt(name, NAME_LIMIT, context)}`);
  const flags = el ? [...stateFlags(node), ...handleFlags(node, el, locator, inItem, context)] : [];
  const content = lineContent(node, context);
  return head + flagsText(flags) + (content && `: ${content}`);
}

/** @param {string[]} flags */
function flagsText(flags) {
  return flags.map((flag) => ` [${flag}]`).join('');
}

/** The rarest class that el shares with another element, or else its first stable class. @param {Element} el */
function sharedClassOf(el) {
  const classes = stableClassesOf(el);
  return classes.find((name) => oncePerPass(countAttributeWords, 'class').get(name) !== 1) ?? classes[0];
}

/** @param {Element} el */
function boxTag(el) {
  const id = attrOf(el, 'id') ?? '';
  const className = sharedClassOf(el);
  const handle = looksHandWritten(id) ? ` id="${id}"` : className ? ` class="${className}"` : '';
  return `<${escapeControls(clip(tagOf(el), 40))}${handle}>`;
}

/**
 * Quotes text. When it is too long, the part that the sentence mentions stays.
 * @param {string} text
 * @param {number} limit
 * @param {LineContext} context
 */
function quoteExcerpt(text, limit, { terms, room }) {
  const max = Math.min(limit, room);
  const masked = maskSecrets(text);
  if (masked.length <= max) return quoteJS(masked.toWellFormed(), '"');
  const lower = masked.toLowerCase();
  const places = terms.map((term) => ({ term, at: indexOfTerm(lower, term) })).filter(({ at }) => at >= 0);
  const [best] = places.sort((a, b) => b.term.text.length - a.term.text.length);
  if (!best || best.at + best.term.text.length < max) return quoteJS(clip(masked, max), '"');
  const third = Math.floor(max / 3);
  return quoteJS(clip(masked, third) + clip(masked.slice(Math.max(third, best.at - third / 2)), max - third), '"');
}

/** An attribute's value, quoted only if it has to be. @param {string} name @param {string} value */
function valueFlag(name, value) {
  const short = clip(foldSpace(value), 80);
  return `${name}=${/^[^\s"[\]\\\p{C}]+$/u.test(short) ? short : quoteJS(short, '"')}`;
}

/** @param {OutlineNode} node */
function stateFlags(node) {
  const flags = Object.entries(statesOfNode(node)).map(([state, value]) => (value === 'true' ? state : valueFlag(state, value)));
  const cellRoles = new Set(node.cells?.map((cell) => cell.kind));
  return [...cellRoles].some((role) => role !== 'cell') ? [...flags, [...cellRoles].join(', ')] : flags;
}

/** The test id or the id that the page's author gave el. @param {Element} el */
function authoredFlags(el) {
  if (testIdOf(el)) return [valueFlag('testid', testIdOf(el))];
  return hasAuthoredHandle(el) ? [valueFlag('id', attrOf(el, 'id') ?? '')] : [];
}

/** What else el can be found or recognised by. @param {OutlineNode} node @param {Element} el @param {LocatorPart[] | null} locator @param {boolean} inItem @param {LineContext} context */
function handleFlags(node, el, locator, inItem, context) {
  const { origin } = context;
  const { kind, name } = node;
  const flags = [];
  /** @param {string} flag @param {string | null | undefined} value */
  const add = (flag, value) => {
    const isInLocator = flag !== 'icon' && JSON.stringify(locator).includes(`"text":${JSON.stringify(value)}`);
    if (value?.trim() && foldSpace(value) !== name && !isInLocator) flags.push(valueFlag(flag, value));
  };
  if (el instanceof HTMLInputElement && !listHas('button checkbox radio reset search submit text', el.type)) {
    flags.push(`type=${el.type}`);
  }
  if (el instanceof HTMLTextAreaElement) flags.push('textarea');
  if (node.color) flags.push(`color=${node.color}`);
  if (node.at) flags.push(`at=${node.at}`);
  for (const { source, text } of namesOfNode(node)) if (!name || source === 'placeholder') add(source, text);
  if (el instanceof HTMLSelectElement && !el.multiple && el.value !== el.selectedOptions[0]?.label)
    add('value', el.value);
  const href = kind === 'link' ? attrOf(el, 'href') : null;
  if (href && !/^#[\w-]*$/.test(href) && !/^\s*(javascript|data|blob):/i.test(href)) {
    const rest = origin && href.startsWith(origin) ? href.slice(origin.length) : null;
    flags.push(valueFlag('href', rest !== null && /^([/?#]|$)/.test(rest) ? rest || '/' : href));
  }
  const testId = testIdOf(el);
  if (testId && locator?.at(-1)?.kind !== 'testid') flags.push(valueFlag('testid', testId));
  if (locator || testId || name || kind === 'box' || node.control) return flags;
  if (node.children.length === 1 && node.children[0].control) return flags;
  if (hasAuthoredHandle(el)) add('id', attrOf(el, 'id'));
  else if (node.text && node.text.length <= 80) add('class', classHint(node, el, inItem, context));
  return flags;
}

/** The class by which a text could be read once it has changed; most static text needs none. @param {OutlineNode} node @param {Element} el @param {boolean} inItem @param {LineContext} context */
function classHint({ text, kind }, el, inItem, { terms }) {
  const classes = stableClassesOf(el);
  const mentioned = classes.find((name) => terms.some((term) => indexOfTerm(name.toLowerCase(), term) >= 0));
  if (mentioned || !classes.length) return mentioned;
  if (!listHas('definition listitem paragraph text', kind)) return undefined;
  const shared = sharedClassOf(el);
  if ((inItem && kind !== 'listitem' && shared.length <= 20) || /\p{N}/u.test(text)) return shared;
  return classes.find((name) => name.length <= 20 && oncePerPass(countAttributeWords, 'class').get(name) === 1);
}

/** Gives their colours to siblings that read the same and look different. @param {OutlineNode[]} siblings */
function markColors(siblings) {
  const leaves = siblings.filter((node) => node.el && !node.cells && !node.children.length);
  for (const twins of Map.groupBy(leaves, (node) => `${node.kind} ${node.el && shapeOf(node.el)} ${node.name} ${node.text} ${node.name || node.text ? '' : namesOfNode(node)[0]?.text}`).values()) {
    if (twins.length < 2 || matchesCSS(/** @type {Element} */ (twins[0].el), 'input,select,textarea')) continue;
    const styles = twins.map((node) => styleOf(/** @type {Element} */ (node.el)));
    const property = ['background-color', 'fill', 'color'].find((name) =>
      styles.some((style) => style.getPropertyValue(name) !== styles[0].getPropertyValue(name)),
    );
    if (property) twins.forEach((node, i) => (node.color = styles[i].getPropertyValue(property).replaceAll(' ', '')));
  }
}

/** Adds [at=x,y] to similar siblings that are drawn out of document order, or placed freely as on a canvas. @param {OutlineNode[]} siblings */
function markPositions(siblings) {
  const placed = siblings.filter(({ el, kind, floats }) => el && !floats && kind !== 'text' && kind !== 'icon');
  for (const alike of Map.groupBy(placed, ({ kind, el }) => `${kind} ${el && shapeOf(el)}`).values()) {
    const elements = alike.map(({ el }) => /** @type {Element} */ (el));
    const boxes = alike.length > 1 ? elements.map((el) => Element.prototype.getBoundingClientRect.call(el)) : [];
    // The top of the next column is above the foot of the last, and still comes after it.
    const goesBack = (/** @type {number} */ i) => readsBefore(elements[i], elements[i - 1]) && (!isAbove(boxes[i], boxes[i - 1]) || boxes[i].left < boxes[i - 1].right);
    const isFree = (/** @type {Element} */ el) => (el instanceof SVGGElement && attrOf(el, 'transform') !== null) || (styleOf(el).position === 'absolute' && /left|translate/.test(attrOf(el, 'style') ?? ''));
    const inOneColumn = boxes.every(({ left }) => left === boxes[0].left);
    if (!boxes.some((box, i) => i > 0 && box.width > 0 && goesBack(i)) && (inOneColumn || !elements.every(isFree))) continue;
    alike.forEach((node, i) => (node.at = `${boxOnPage(elements[i]).left},${boxOnPage(elements[i]).top}`));
  }
}

/** @param {OutlineNode} node @param {LineContext} context */
function lineContent(node, context) {
  const { el, text, slots } = node;
  if (slots) return listInBrief(slots, wordsOfSlot, (slot) => slotText(slot, context), CELL_LIMIT, context).join(' | ');
  if (el instanceof HTMLSelectElement) {
    /** @param {Iterable<HTMLOptionElement>} options */
    const labels = (options) => listInBrief([...options].map((option) => foldSpace(option.label)), String, (label) => quoteExcerpt(label, 80, context), OPTION_LIMIT, context).join(', ');
    return `${labels(el.selectedOptions) || '""'} of ${labels(el.options) || 'no options'}`;
  }
  const content = valueOfNode(node) ?? text;
  return content && quoteExcerpt(content, TEXT_LIMIT, context);
}

/**
 * Prints the first of some things and those that the sentence mentions, and counts the rest.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => string} wordsOf
 * @param {(thing: T) => string} print
 * @param {number} most
 * @param {LineContext} context
 */
function listInBrief(things, wordsOf, print, most, context) {
  const limit = Math.max(2, Math.min(most, Math.floor(context.room / 15)));
  const lower = things.length > limit ? things.map((thing) => wordsOf(thing).toLowerCase()) : [];
  const mentioned = new Set(bestMentioned(lower, context.terms, 5));
  const shown = things.filter((_, i) => i < limit || mentioned.has(i)).map(print);
  return shown.length < things.length ? [...shown, `… ${things.length - shown.length} more`] : shown;
}
