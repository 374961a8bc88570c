// The "trail" is the text that the page has drawn since the last action began, frame by frame. A check that
// something is absent also searches the text that has gone again, such as an error in a toast.

/**
 * @typedef {object} TrailText A run of text as it was drawn. It is plain data, so that it can outlive its document.
 * @property {string} text
 * @property {{ id: number, tag: string, attributes: [string, string][] }[]} path The elements around it, from the top down.
 */

/**
 * @typedef {object} TrailEntry
 * @property {Text} node
 * @property {string} text
 * @property {Element[]} around Innermost first,
 * @property {(string | null)[]} classes and the classes that the nearest of them had.
 * @property {string} [colour] The background of the alert that it was in.
 * @property {MutationRecord} [reveal] The change of an attribute that may have shown it.
 * @property {boolean} [shown] Whether a person could see it. In a large render, only notices are looked at so closely.
 */

/** Limits for one animation frame: mutations, runs of text, and runs whose visibility is checked. Then the frames kept. */
const TRAIL_MOST = { records: 200, texts: 200, close: 10, frames: 300 };
/** What a server may have put in a new document for a short while. */
const TRAIL_NOTICES = '[role=alert], [role=status], [class*=toast], [class*=alert], [class*=flash], [class*=error]';

const trail = {
  /** @type {TrailEntry[][]} What each frame added. */
  frames: [],
  /** The number of frames when Go last asked about pending work, and the action that it asked about. */
  asked: { frames: 0, action: 0 },
  /** @type {MutationRecord[]} Since the last frame. */
  records: [],
  /** @type {WeakSet<Text>} What was out of sight when it was last looked at. */
  unseen: new WeakSet(),
  /** @type {Set<TrailEntry>} What is fading or sliding in, and has not been seen yet. */
  arriving: new Set(),
  /** The document is older than the action. */
  older: false,
};

function trailStart() {
  trailAdd([...document.querySelectorAll(TRAIL_NOTICES)].slice(0, 20).flatMap((el) => trailTextsIn(el, 5)));
  new MutationObserver((records) => {
    if (trail.records.length === 0) requestAnimationFrame(trailDraw);
    const half = TRAIL_MOST.records / 2;
    trail.records = trail.records.concat(records);
    // A notice is usually first or last in a large render.
    if (trail.records.length > 2 * half) trail.records.splice(half, trail.records.length - 2 * half);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true, attributeFilter: ['hidden', 'class', 'style', 'open'] });
  /** @type {any} */ (globalThis).navigation?.addEventListener('navigate', (/** @type {{ destination: { sameDocument: boolean } }} */ event) => {
    const notices = event.destination.sameDocument ? [] : trail.frames.filter((frame) => frame.length <= 10).slice(-20);
    if (notices.length > 0 && window === top) notify({ trail: { action: trail.asked.action, frames: notices.map((frame) => frame.filter((entry) => !entry.reveal && entry.shown !== false).map(trailData)) } });
  });
}

/**
 * Drops the frames of earlier actions. A new action began right after Go's last question about the previous one.
 * @param {number} action
 */
function trailAsked(action) {
  if (trail.asked.action && action > trail.asked.action) {
    trail.frames.splice(0, trail.asked.frames);
    trail.older = true;
  }
  // What the last action changed may not have been drawn yet.
  if (action >= trail.asked.action) trailDraw();
  trail.asked = { frames: trail.frames.length, action: Math.max(action, trail.asked.action) };
}

function trailDraw() {
  /** @type {Map<Text, TrailEntry>} */
  const found = new Map();
  /** @type {Set<Node>} */
  const restyled = new Set();
  for (const record of trail.records.splice(0)) {
    const { target } = record;
    if (record.type !== 'attributes') {
      const nodes = record.type === 'childList' ? [...record.addedNodes].slice(0, TRAIL_MOST.texts) : [target];
      for (const node of nodes) for (const entry of trailTextsIn(node, TRAIL_MOST.texts - found.size)) found.set(entry.node, entry);
    } else if (!restyled.has(target) && target instanceof Element && target.childElementCount < 6 && !target.matches('html, body')) {
      restyled.add(target);
      for (const entry of trailTextsIn(target, 3)) if (!found.has(entry.node)) found.set(entry.node, { ...entry, reveal: record });
    }
  }
  trailAdd([...found.values()]);
}

/** @param {TrailEntry[]} frame */
function trailAdd(frame) {
  if (frame.length === 0) return;
  const notices = frame.length <= TRAIL_MOST.close ? frame : frame.filter(({ around }) => closestCSS(around[0], TRAIL_NOTICES));
  trailLook(notices.slice(0, TRAIL_MOST.close));
  trail.frames.push(frame);
  if (trail.frames.length <= TRAIL_MOST.frames) return;
  // Drop a frame that repeats an earlier one but for its digits, as a ticking clock does. If there is none, drop the oldest.
  const seen = new Set();
  const repeats = (/** @type {TrailEntry[]} */ each) => seen.size === seen.add(each.map(({ text }) => text.replace(/\d+/g, '')).join()).size;
  const dropped = Math.max(trail.frames.findIndex(repeats), 0);
  trail.frames.splice(dropped, 1);
  if (dropped < trail.asked.frames) trail.asked.frames--;
}

/** Notes which entries a person can see, and looks again at those that may be fading or sliding in. @param {TrailEntry[]} entries */
function trailLook(entries) {
  const arriving = inOnePass(() =>
    entries.filter((entry) => {
      entry.shown = trailIsShown(entry);
      if (!entry.shown) trail.unseen.add(entry.node);
      else if (trail.unseen.delete(entry.node)) entry.reveal = undefined; // seen hidden and now shown, so it is new
      return !entry.shown && trailShows(entry.node) && isBeingRevealed(entry.around[0]);
    }),
  );
  if (arriving.length > 0 && trail.arriving.size === 0) requestAnimationFrame(trailLookAgain);
  for (const entry of arriving) trail.arriving.add(entry);
}

function trailLookAgain() {
  const entries = [...trail.arriving];
  trail.arriving.clear();
  trailLook(entries);
}

/** @param {TrailEntry} entry */
function trailIsShown({ node, text, around }) {
  return node.data === text && trailShows(node) && shownBoxesOf(node, node.assignedSlot ?? around[0]).length > 0;
}

/**
 * Returns the first runs of text that are displayed in a node.
 * @param {Node} root
 * @param {number} most
 * @returns {TrailEntry[]}
 */
function trailTextsIn(root, most) {
  const entries = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = root instanceof Text ? root : walker.nextNode(), tries = 5 * most; node && entries.length < most && tries-- > 0; node = walker.nextNode()) {
    if (!(node instanceof Text) || !node.data.trim() || !trailShows(node)) continue;
    const around = [];
    for (let el = parentOf(node); el; el = parentOf(el)) around.push(el);
    const near = around.slice(0, 6);
    const alert = near.find((el) => attrOf(el, 'role') === 'alert');
    entries.push({ node, text: node.data, around, classes: near.map((el) => attrOf(el, 'class')), colour: alert && getComputedStyle(alert).backgroundColor });
  }
  return entries;
}

/** @param {Text} node */
function trailShows(node) {
  const el = parentOf(node);
  return node.isConnected && !!el && isRendered(el);
}

/** Reports whether an entry's words came since the action began, and have gone again. @param {TrailEntry} entry */
function trailHasGone(entry) {
  const { node, text, reveal, shown } = entry;
  const gone = shown === undefined ? node.data !== text || !trailShows(node) : shown && !trailIsShown(entry);
  if (!reveal || !gone) return gone;
  // Was the text hidden before the attribute changed? Assume so if it is hidden now, and the attribute has changed back.
  const el = /** @type {Element} */ (reveal.target);
  const parent = parentOf(el);
  const [was, is] = [reveal.oldValue ?? '', attrOf(el, reveal.attributeName ?? '') ?? ''];
  const displayedSince = () => !/display:(?! ?none)/.test(was) && trail.frames.flat().some((later) => later.reveal?.target === el && later.reveal !== reveal) && !isRendered(el);
  const restored = reveal.attributeName === 'hidden' || reveal.attributeName === 'open' ? reveal.oldValue === attrOf(el, reveal.attributeName) : was === is || (reveal.attributeName === 'style' && displayedSince());
  return restored && el.isConnected && node.data === text && !!parent && isRendered(parent) && (isShown(parent) || styleOf(el).position !== 'static' || !isRendered(el));
}

/** What has gone again, of each frame. The option `notices` leaves out the data of a large render. @param {Question} q */
function trailGone(q) {
  return trail.frames.map((frame) => (q.options?.notices ? trailWithoutData(frame) : frame).filter(trailHasGone));
}

/** Leaves out the texts that were not taken for notices, and stand where several others do, as in the rows of a list. @param {TrailEntry[]} frame */
function trailWithoutData(frame) {
  const alike = Map.groupBy(frame, ({ around }) => around.map(tagOf).join());
  const data = new Set([...alike.values()].filter((group) => new Set(group.map(({ around }) => around[1])).size > 2).flat());
  return frame.filter((entry) => entry.shown !== undefined || !data.has(entry));
}

/** @param {TrailEntry} entry @returns {TrailText} */
function trailData({ text, around, classes, colour }) {
  const path = around.map((el, i) => {
    const kept = [...nativeDOM.attributes.call(el)].filter(({ name }) => !/^(on|style$|hidden$|aria-hidden$|src)/.test(name) && !(name === 'class' && i < classes.length));
    /** @type {[string, string][]} */
    const attributes = kept.map(({ name, value }) => [name, value.slice(0, 500)]);
    if (classes[i]) attributes.push(['class', classes[i] ?? '']);
    if (colour && attrOf(el, 'role') === 'alert') attributes.push(['data-background', colour]);
    return { id: keep(el), tag: tagOf(el), attributes };
  });
  return { text: text.slice(0, 2000), path: path.reverse() };
}

/**
 * Returns a document for each frame's words that have gone, which holds only those and the elements around them.
 * @param {Question} q
 * @param {TrailText[][]} [earlier] Those of earlier documents, and of dialogs.
 */
function trailDocuments(q, earlier) {
  if (!q.parts) return [];
  trailDraw();
  const gone = inOnePass(() => trailGone(q).map((frame) => frame.map(trailData)));
  return [...(earlier ?? []), ...gone].filter((texts) => texts?.length > 0).map((texts) => {
    const recalled = document.implementation.createDocument(null, null, document.implementation.createDocumentType('html', '', ''));
    /** @type {Map<number, Element>} */
    const made = new Map();
    for (const { text, path } of texts) {
      /** @type {Node} */
      let parent = recalled;
      for (const { id, tag, attributes } of path) {
        const el = made.get(id) ?? parent.appendChild(recalled.createElementNS('http://www.w3.org/1999/xhtml', /^[a-z][\w-]*$/.test(tag) ? tag : 'div'));
        if (!made.has(id)) for (const [name, value] of attributes ?? []) if (/^[a-z][\w-]*$/i.test(name)) el.setAttribute(name, value);
        made.set(id, (parent = el));
      }
      parent.appendChild(recalled.createTextNode(parent.lastChild ? ` ${text}` : text));
    }
    return recalled;
  });
}

/**
 * Returns the text of something that a locator would have found, had it looked at the right moment.
 * @param {Question} q
 * @param {TrailText[][]} earlier
 * @param {Wanted} [containing]
 * @param {boolean} [asRead] whether it is compared as toShow does
 */
function trailRecall(q, earlier, containing, asRead) {
  if (containing && asRead) return trailRecallWords(q, earlier, seek(containing, 'part'));
  for (const recalled of trailDocuments(q, earlier)) {
    const texts = queryAll(q.parts ?? [], recalled).map(fullText);
    const found = texts.find((text) => !containing || matchText(text, containing, { ...q.options, fold: true, part: true }));
    if (found !== undefined) return foldSpace(found);
  }
  return null;
}

/** @param {Question} q @param {TrailText[][]} earlier @param {Sought} sought */
function trailRecallWords(q, earlier, sought) {
  const documents = trailDocuments(q, earlier);
  if (documents.length === 0) return null;
  return inOnePass(() => {
    const places = documents.flatMap((recalled) => (q.parts?.length ? queryAll(q.parts, recalled) : childElementsOf(recalled)));
    // The rebuilt documents lack the headings and texts that did not change, so a locator that needs those
    // is run on the live page.
    const live = q.parts?.length ? probeAll(q) : [];
    const inLive = trailGone(q).map((frame) => frame.filter((entry) => live.some((el) => entry.around.includes(el))));
    const lines = [...places.map((el) => lineWith(el, sought)), ...inLive.map((frame) => foldSpace(frame.map(({ text }) => text).join(' ')))];
    return lines.find((line) => line && isReadIn(sought, line)) ?? null;
  });
}

/** Returns the runs of text that have come since the action began, or null if the whole document has. */
function trailNewTexts() {
  trailDraw();
  return trail.older ? trail.frames.flat().map(({ text }) => foldSpace(text)) : null;
}
