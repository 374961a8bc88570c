// Fitting the outline into a number of bytes: lines are admitted in order of
// importance, and each gap that remains is marked.

/** A list longer than this folds even when there is room, since its middle teaches a model nothing. */
const LONG_LIST = 40;
const LIST_HEAD = 10;
const LIST_TAIL = 2;
const MOST_MENTIONS = 40;
/** A term of the sentence singles out a line only if at most this many lines have it. */
const MOST_NAMESAKES = 2;
const DEEPEST_INDENT = 16;
/** The most bytes that a gap's mark takes after its indent. */
const GAP_MARK_SIZE = 40;
/** The kinds of node that count as items of a list, which may be folded. */
const LISTED_KINDS = 'article box listitem option row treeitem';

/**
 * A node's place in the outline.
 * @typedef {object} OutlineEntry
 * @property {OutlineNode} node
 * @property {OutlineEntry | null} parent
 * @property {OutlineEntry[]} children
 * @property {number} index among its siblings
 * @property {number} depth
 * @property {OutlineEntry | null} item the nearest row, list item or card that is or holds it
 * @property {boolean} [mentioned] by the sentence, or it is the item of something that is
 * @property {Map<string, Set<OutlineEntry>>} [located] of a list: for each kind of thing, the items in which it has a locator
 * @property {number} rank lower is admitted sooner; Infinity only if mentioned, or for the sake of a child
 * @property {{text: string, locator: LocatorPart[] | null}} [draft] its line, which ends with a locator until Go has printed that
 * @property {string} [line] set while it is admitted
 */

/**
 * @typedef {object} Snapshot
 * @property {string[]} lines
 * @property {{line: number, depth: number, element: number, indent: string}[]} frames
 * @property {LocatorPart[][]} unprinted the locators that the lines lack. What fits depends on their length.
 */

/** Fits the last snapshot again, given the source of each of its unprinted locators. @type {((sources: string[]) => Snapshot) | null} */
let unfinishedSnapshot = null;

/** @param {string[]} sources */
function finishSnapshot(sources) {
  return inOnePass(() => unfinishedSnapshot?.(sources));
}

/**
 * The snapshot of this document.
 * @param {{mention: string, terms?: string[], positions?: number[], size: number, depth: number, origin: string}} request depth: how far its frame is indented
 */
function takeSnapshot({ mention, terms = [], positions, size, depth, origin }) {
  return inOnePass(() => {
    const sentence = foldSpaceAndCase(mention);
    const context = { origin, sentence, terms: mentionTerms(terms), room: Math.max(20, Math.floor(size / 8)) };
    const nodes = outlineDocument();
    const title = depth ? '' : foldSpace(Reflect.get(Document.prototype, 'title', document));
    if (title) nodes.unshift(outlineNode('title', null, { text: title }));
    const entries = placeEntries(outlineNode('', null, { children: nodes }), depth - 1, new Set(positions));
    const ranked = entries.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank);
    const queues = [mentionedEntries(entries, context.terms), ranked];
    /** @returns {Snapshot} */
    const fit = () => {
      admitEntries(entries, queues, size, context);
      const waiting = entries.flatMap(({ draft }) => (draft?.locator ? [draft] : []));
      /** @param {string[]} sources */
      const finish = (sources) => {
        waiting.forEach((draft, i) => Object.assign(draft, { text: draft.text + escapeControls(sources[i]), locator: null }));
        return fit();
      };
      unfinishedSnapshot = waiting.length ? finish : null;
      return { ...writeEntries(entries), unprinted: waiting.map(({ locator }) => locator ?? []) };
    };
    return fit();
  });
}

/**
 * Lists the outline in reading order and ranks it.
 * @param {OutlineNode} root
 * @param {number} depth
 * @param {Set<number>} numbers the positions that the sentence names, as in "the 250th row"
 */
function placeEntries(root, depth, numbers) {
  /** @type {OutlineEntry[]} */
  const entries = [];
  /** @param {OutlineEntry} entry @param {number} base the rank of the branch */
  const place = (entry, base) => {
    entries.push(entry);
    const nodes = entry.depth + 1 < DEEPEST_INDENT ? entry.node.children : flattenNodes(entry.node.children);
    markColors(nodes);
    markPositions(nodes);
    const kinds = Map.groupBy(nodes, (child) => child.kind);
    /** @type {Map<string, number>} */
    const passed = new Map();
    nodes.forEach((node, index) => {
      const position = passed.get(node.kind) ?? 0;
      passed.set(node.kind, position + 1);
      const count = kinds.get(node.kind)?.length ?? 0;
      const inList = listHas(LISTED_KINDS, node.kind) && (node.kind !== 'box' || count > 1);
      // A header row shifts the count by one.
      const named = inList && (numbers.has(position) || numbers.has(position + 1));
      let branch = base + (named ? 0 : positionPenalty(position, count, inList));
      if (isUrgent(node) && position < LIST_HEAD) branch = Math.min(branch, 0) - 3;
      const rank = branch + kindPenalty(node, inList || entry.item !== null);
      /** @type {OutlineEntry} */
      const child = { node, parent: entry, children: [], index, depth: entry.depth + 1, item: entry.item, rank, mentioned: named };
      if (node.el && (inList || node.kind === 'clickable') && isItemOrCore(node.el)) child.item = child;
      entry.children.push(child);
      place(child, branch);
    });
  };
  place({ node: root, parent: null, children: [], index: 0, depth, item: null, rank: 0 }, 0);
  return entries;
}

/** Whether el is a list item or card, or the element inside one that stands for it (see classedCore). @param {Element} el */
function isItemOrCore(el) {
  const parent = pointParent(el);
  return isItem(el) || (!!parent && !stableClassesOf(parent).length && classedCore(parent) === el && isItem(parent));
}

/** Lists nodes and their descendants on one level, since deep indents waste room. @param {OutlineNode[]} nodes @param {OutlineNode[]} flat */
function flattenNodes(nodes, flat = []) {
  for (const node of nodes) {
    flat.push({ ...node, children: [] });
    flattenNodes(node.children, flat);
  }
  return flat;
}

/** @param {number} position @param {number} count @param {boolean} inList */
function positionPenalty(position, count, inList) {
  if (position < 3 || position === count - 1) return 0;
  if (position < LIST_HEAD || position >= count - LIST_TAIL) return 1;
  return inList && count > LONG_LIST ? Infinity : Math.log10(position) + 1;
}

/** Controls and headings come before short texts, and those before prose. @param {OutlineNode} node @param {boolean} inItem */
function kindPenalty(node, inItem) {
  const { kind, name, text, cells, children } = node;
  if (node.control || kind === 'heading' || kind === 'title') return 0;
  // A bare container comes in with the first of its content.
  if (!name && !text && !cells && children.length) return Infinity;
  if (text.length > 60) return inItem ? 0.5 : 1.5;
  return inItem ? 0 : 0.25;
}

/** Whether node is a dialog, alert, frame or the like, which ranks before the rest of the page. @param {OutlineNode} node */
function isUrgent({ kind, floats }) {
  return floats || listHas('alert alertdialog dialog iframe status', kind);
}

/** The lower-case words by which a sentence could mean node. @param {OutlineNode} node */
function mentionableText(node) {
  const { text, slots, el, kind } = node;
  const words = [text, ...(slots ?? []).map(wordsOfSlot), ...(kind === 'text' ? [] : namesOfNode(node).map((each) => each.text))];
  if (el) words.push(testIdOf(el), el instanceof HTMLSelectElement ? fullText(el) : (valueOfNode(node) ?? ''));
  return words.filter(Boolean).join(' ').toLowerCase();
}

/** The entries that the sentence mentions, each followed by what stands with it. @param {OutlineEntry[]} entries @param {MentionTerm[]} terms */
function mentionedEntries(entries, terms) {
  if (!terms.length) return [];
  const texts = entries.map(({ node }) => mentionableText(node));
  const mentioned = bestMentioned(texts, terms, MOST_MENTIONS).map((i) => entries[i]);
  // The Delete of every row does not single out its row, but the Bob of one does.
  const hitsOf = (/** @type {MentionTerm} */ term) => texts.keys().filter((i) => indexOfTerm(texts[i], term) >= 0).take(MOST_NAMESAKES + 1).toArray();
  for (const i of terms.map(hitsOf).filter((hits) => hits.length <= MOST_NAMESAKES).flat()) {
    const { item, parent, index } = entries[i];
    for (const entry of [entries[i], item ?? parent?.children[index + 1]]) if (entry) entry.mentioned = true;
  }
  /** @param {OutlineEntry} entry @returns {OutlineEntry[]} */
  const branchOf = (entry) => [entry, ...entry.children.slice(0, LIST_HEAD).flatMap(branchOf)].slice(0, 30);
  const company = mentioned.map((entry) => {
    const beside = entry.parent?.children.slice(Math.max(0, entry.index - 1), entry.index + 3) ?? [];
    return [entry, ...(entry.item ? [entry, entry.item] : beside).flatMap(branchOf)];
  });
  return [...mentioned.slice(0, 5), ...company.flat()];
}

/** @param {number} depth */
function indentOf(depth) {
  return '  '.repeat(Math.min(depth, DEEPEST_INDENT));
}

/** Gives a line to as many entries as fit. @param {OutlineEntry[]} entries @param {OutlineEntry[][]} queues @param {number} size @param {LineContext} context */
function admitEntries(entries, queues, size, context) {
  for (const entry of entries) entry.line = undefined;
  const encoder = new TextEncoder();
  /** @param {number} depth */
  const gapSize = (depth) => indentOf(depth).length + GAP_MARK_SIZE;
  let free = size - gapSize(entries[0].depth + 1);
  /** @param {OutlineEntry} entry @returns {boolean} */
  const admit = (entry) => {
    const { parent, index, depth } = entry;
    if (entry.line !== undefined || !parent) return true;
    if (!admit(parent)) return false;
    entry.draft ??= snapshotLine(entry, context);
    const line = entry.draft.text && indentOf(depth) + entry.draft.text;
    const gapsBeside = [index - 1, index + 1].filter(
      (i) => parent.children[i] && parent.children[i].line === undefined,
    );
    const gaps = (gapsBeside.length - 1) * gapSize(depth) + (entry.children.length ? gapSize(depth + 1) : 0);
    const cost = encoder.encode(line).length + 1 + gaps;
    if (cost > free) return false;
    free -= cost;
    entry.line = line;
    return true;
  };
  for (const queue of queues) {
    // A shorter line may still fit after one that did not, but not for ever.
    let refusals = 0;
    for (const entry of queue) if (!admit(entry) && ++refusals > 10) break;
  }
}

/** @param {OutlineEntry[]} entries */
function writeEntries(entries) {
  /** @type {Omit<Snapshot, 'unprinted'>} */
  const snapshot = { lines: [], frames: [] };
  /** @param {OutlineEntry} parent */
  const write = (parent) => {
    /** @type {OutlineEntry[]} */
    let gap = [];
    // Neighbouring clickable items that have only a text share one line: clickable: "A", "B".
    let runEnd = -1;
    const markGap = () => {
      if (!gap.length) return;
      const { kind } = gap[0].node;
      const what = kind !== 'box' && gap.every(({ node }) => node.kind === kind) ? ` ${kind}` : '';
      snapshot.lines.push(`${indentOf(parent.depth + 1)}… ${gap.length}${what} folded`);
      gap = [];
    };
    for (const entry of parent.children) {
      const { line, node, depth } = entry;
      if (line === undefined) {
        gap.push(entry);
        continue;
      }
      if (!line) continue;
      markGap();
      if (node.kind === 'iframe' && node.el) {
        snapshot.frames.push({
          line: snapshot.lines.length,
          depth,
          element: keep(node.el),
          indent: indentOf(depth + 1),
        });
      }
      const words = entry.children.length ? undefined : /^ *clickable: (".*")$/.exec(line)?.[1];
      if (words && entry.item === entry && runEnd === snapshot.lines.length) snapshot.lines[runEnd - 1] += `, ${words}`;
      else snapshot.lines.push(line);
      runEnd = words && entry.item === entry ? snapshot.lines.length : -1;
      write(entry);
    }
    markGap();
  };
  write(entries[0]);
  return snapshot;
}

/** Every element that may hold a document, for Go to tell their listeners from ours. */
function keepFrameElements() {
  return inOnePass(() => selectDeep(document, 'iframe,frame,object,embed').map(keep));
}

/** The elements that listen for the events that Go last asked the browser about. No script can list them. @returns {WeakSet<Element>} */
function notedListeners() {
  return Reflect.get(globalThis, 'clickListeners') ?? new WeakSet();
}
