// Scrolling through virtual lists, whose DOM has only the rows that are in sight.

/** The most screenfuls of one list that are searched. */
const MOST_VIEWS = 500;

/**
 * @param {Kit} kit
 * @param {Locator} sought
 * @param {WordOptions} options
 */
async function scrollToWord(kit, sought, { timeout } = {}) {
  const scrollers = (await sought.count()) ? [] : await kit.inspect(sought, 'scrollers');
  let found = scrollers.length === 0;
  for (let i = 0; i < scrollers.length && !found; i++) {
    const { spot, height } = scrollers[i];
    await (spot ? kit.page.mouse.move(spot.x, spot.y) : kit.part(documentOf(kit, sought), 'scroller', String(i)).hover());
    found = await wheelUntil(kit, sought, height, () => kit.inspect(sought, 'scrollerView', i));
  }
  if (!found && !(await lookUntil(kit, kit.timeouts.late, () => sought.count()))) {
    throw kit.failure({ reason: 'no element matches, from the top to the bottom of everything that scrolls', missing: true });
  }
  await sought.scrollIntoViewIfNeeded({ timeout });
}

/**
 * Turns the wheel a view at a time, from the top, until something is there or the view stays the same.
 * @param {Kit} kit
 * @param {Locator} sought
 * @param {number} height
 * @param {() => Promise<{ texts: string[], top: number }>} view
 */
async function wheelUntil(kit, sought, height, view) {
  const { mouse } = kit.page;
  await mouse.wheel(0, -1e7);
  let step = Math.ceil((height * 4) / 5);
  /** @type {{ texts: string[], top: number } | undefined} */
  let last;
  for (let turns = 0, still = 0; turns < MOST_VIEWS && still < 3; turns++) {
    if (await lookUntil(kit, 30 + still * 400, () => sought.count())) return true;
    const now = await view();
    const earlier = new Set(last?.texts);
    if (last && step > 20 && !now.texts.some((text) => earlier.has(text))) {
      // No text of the last view is left, so the list has jumped and we may have skipped rows. Go back and take smaller steps.
      await mouse.wheel(0, -2 * step);
      [step, last] = [Math.ceil(step / 4), undefined];
      continue;
    }
    still = JSON.stringify(now) === JSON.stringify(last) ? still + 1 : 0;
    last = now;
    await mouse.wheel(0, step);
  }
  return false;
}
