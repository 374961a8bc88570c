// Dragging.

/** @typedef {{ x: number, y: number }} DragPoint */
/** @typedef {WordOptions & { gradually?: boolean, outcome?: string, sourcePosition?: DragPoint, targetPosition?: DragPoint, steps?: number }} DragOptions */

/**
 * One end of a drag, or null if its locator finds several. x and y are its middle, wherever the page is scrolled to.
 * One that is not there is not shown, and has no place.
 * @typedef {(DragPoint & { width: number, height: number, shown: boolean, moving: boolean, drawn: boolean, text: string, children: number }) | null} DragEnd
 */

/** @typedef {{ thing: DragEnd, target: DragEnd, page: string }} DragEnds */

/**
 * @param {Kit} kit
 * @param {Locator} thing
 * @param {Locator} target
 * @param {DragOptions} options
 */
async function dragWord(kit, thing, target, options = {}) {
  const { gradually, outcome = 'arrives', verify = true, ...plain } = options;
  await thing.waitFor({ timeout: options.timeout });
  const look = async () => ({
    thing: await kit.inspect(thing, 'dragEnd'),
    target: await kit.inspect(target, 'dragEnd'),
    page: kit.learn || outcome === 'changes page' ? await kit.inspect(thing, 'pageText') : '',
  });
  const before = await look();
  const retryWith = gradually || !before.target?.shown ? undefined : { gradually: true }; // a drop zone may be there only during a drag
  try {
    await (gradually ? dragGradually(kit, thing, target, plain) : thing.dragTo(target, plain));
  } catch (error) {
    // A sortable list may shift to make room, which moves the target from under the pointer. Then try a gradual drag.
    if (!kit.learn || !retryWith || outcomesOf(before, await look()).length > 0) throw error;
    throw kit.failure({ reason: 'the drag breaks off', retryWith });
  }
  if (!verify || ((before.thing?.drawn || before.target?.drawn) && kit.learn?.({ verify: false }))) return;
  const shown = outcomesOf(before, await lookUntil(kit, kit.timeouts.expect, look, (now) => !now.thing?.moving && outcomesOf(before, now).includes(outcome)));
  if (shown.includes(outcome)) return;
  if (shown[0] === 'strays') throw kit.failure({ reason: 'it has moved, but not to its target', made: true });
  if (shown.length > 0 && kit.learn?.(shown[0] === 'unreadable' ? { verify: false } : { outcome: shown[0] })) return;
  if (shown.length > 0) throw kit.failure({ reason: 'the drag has another outcome', expected: outcome, received: shown[0], made: true });
  throw kit.failure({ reason: 'nothing has moved or changed', made: true, retryWith });
}

/**
 * Lists the outcomes that describe how the page changed in a drag, the strongest evidence first.
 * @param {DragEnds} before
 * @param {DragEnds} after
 */
function outcomesOf(before, after) {
  const [a, b, c, d] = [before.thing, before.target, after.thing, after.target];
  const travelled = a && c?.shown && Math.hypot(c.x - a.x, c.y - a.y) > 5;
  const inside = a?.text && b?.shown && d && !b.text.includes(a.text) && d.text.includes(a.text);
  const both = a && b?.shown && c?.shown && d?.shown;
  // The locators may find only the titles of two cards, so allow 120 px between things that are neighbours in a list.
  const near = both && Math.abs(c.x - d.x) <= (c.width + d.width) / 2 + 120 && Math.abs(c.y - d.y) <= (c.height + d.height) / 2 + 120;
  const outcomes = {
    arrives: inside || (near && (a.x - b.x) * (c.x - d.x) + (a.y - b.y) * (c.y - d.y) < 0),
    moves: near && Math.hypot(c.x - d.x - a.x + b.x, c.y - d.y - a.y + b.y) > 5,
    strays: both && travelled && !near && d.text === b.text,
    vanishes: c?.shown === false,
    'changes target': b?.shown && d?.shown && b.text !== d.text,
    'changes page': before.page !== after.page,
    unreadable: travelled || b?.children !== d?.children,
  };
  return Object.entries(outcomes).flatMap(([name, holds]) => (holds ? [name] : []));
}

/**
 * Drags in many small moves, which a page that follows the pointer needs.
 * @param {Kit} kit
 * @param {Locator} thing
 * @param {Locator} target
 * @param {DragOptions} options
 */
async function dragGradually({ page: { mouse } }, thing, target, { sourcePosition, targetPosition }) {
  const spotOn = async (/** @type {Locator} */ locator, /** @type {DragPoint | undefined} */ position) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
    return { x: x + (position?.x ?? width / 2), y: y + (position?.y ?? height / 2) };
  };
  await thing.hover({ position: sourcePosition });
  const from = await spotOn(thing, sourcePosition);
  await mouse.down();
  try {
    await mouse.move(from.x + 6, from.y + 6, { steps: 4 });
    await target.scrollIntoViewIfNeeded();
    const to = await spotOn(target, targetPosition);
    await mouse.move(to.x, to.y, { steps: 20 });
    await mouse.move(to.x + Math.sign(to.x - from.x) * 2, to.y + Math.sign(to.y - from.y) * 2, { steps: 4 });
  } finally {
    await mouse.up();
  }
}
