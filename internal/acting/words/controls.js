// Sliders and steppers, boxes to tick, things that open, and headers that sort.

/** How long a slider has to follow one key. */
const STEP_TIME = 300;

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {number | string} number
 * @param {WordOptions} options
 */
async function setNumberWord(kit, field, number, options = {}) {
  const widget = await takeWidget(kit, field, options, 'takeNumber', String(number));
  if (widget.takesText) {
    await field.fill(String(number));
    await field.blur(); // Such a field takes its number, or cuts it to its range, only when it is left.
    if (options.verify !== false) await verifyTyped(kit, field, String(number), { keys: true });
    return;
  }
  const { wanted } = widget;
  if (wanted === null) throw kit.failure({ reason: 'that is not a number' });
  if (widget.disabled) await kit.expect(field).toBeEnabled();
  const keys = [['PageUp', 'PageDown'], ['ArrowUp', 'ArrowDown'], ['ArrowRight', 'ArrowLeft']];
  const look = () => kit.inspect(field, 'number', wanted);
  let at = (await look()).shown;
  for (const [up, down] of widget.stepper ? [['up', 'down']] : keys) {
    const rising = at < wanted;
    for (let last; at !== last && (rising ? at < wanted : at > wanted); ) {
      const stride = rising ? up : down;
      await (widget.stepper ? kit.part(field, 'stepper', stride).click() : field.press(stride));
      [last, at] = [at, (await lookUntil(kit, STEP_TIME, look, (now) => now.shown !== at)).shown];
      if (widget.stepper && !(await kit.part(field, 'stepper', stride).count())) break; // the end of its range
    }
  }
  if (options.verify === false) return;
  const answer = await awaitKept(kit, field, 'number', wanted);
  if (!answer.kept) throw lostInput(kit, 'it does not stop at that number', wanted, answer);
}

/**
 * Clicks once, and then waits: Playwright's check() fails unless the box follows at once.
 * @param {Kit} kit
 * @param {Locator} box
 * @param {[(boolean | TickOptions)?, TickOptions?]} rest
 * @typedef {WordOptions & { position?: { x: number, y: number } }} TickOptions
 */
async function tickWord(kit, box, ...rest) {
  const on = rest[0] !== false;
  const options = rest.find((each) => typeof each === 'object') ?? {};
  const { position, timeout, verify = true } = options;
  const widget = await takeWidget(kit, box, options, 'takeBox');
  if (widget.on === null || (widget.radio && widget.on && !on)) await box.setChecked(on, { timeout }); // fails, with the right message
  else if (widget.on !== on && widget.drawnByLabel) await kit.part(box, 'label').click({ position: widget.spot, timeout });
  else if (widget.on !== on) await box.click({ position, timeout });
  if (!verify) return;
  const answer = await awaitKept(kit, box, 'ticked', on);
  const [wanted, other] = on ? ['checked', 'unchecked'] : ['unchecked', 'checked'];
  if (!answer.kept) throw kit.failure({ reason: `the box does not stay ${wanted}`, expected: wanted, received: answer.gone ? 'no such box' : other, made: true });
}

/**
 * @param {Kit} kit
 * @param {Locator} locator
 * @param {[(boolean | WordOptions)?, WordOptions?]} rest
 */
async function expandWord(kit, locator, ...rest) {
  const open = rest[0] !== false;
  const options = rest.find((each) => typeof each === 'object') ?? {};
  const widget = await takeWidget(kit, locator, options, 'takeToggle');
  if (widget.open === null) throw kit.failure({ reason: 'it does not say whether it is expanded', missing: true });
  if (widget.open !== open) await kit.part(locator, 'toggle').click({ timeout: options.timeout });
  if (!(await awaitKept(kit, locator, 'opened', open)).kept) throw kit.failure({ reason: `it does not ${open ? 'open' : 'close'}`, made: true });
}

/**
 * @param {Kit} kit
 * @param {Locator} header
 * @param {Locator} values
 * @param {[(string | SortOptions)?, SortOptions?]} rest
 * @typedef {{ as?: string, dayFirst?: boolean, timeout?: number }} SortOptions
 */
async function sortWord(kit, header, values, ...rest) {
  const direction = rest.find((each) => typeof each === 'string');
  const { timeout, ...how } = rest.find((each) => typeof each === 'object') ?? {};
  const order = async () => (await values.allInnerTexts()).join('\n');
  const sorted = (/** @type {number} */ ms) => kit.expect(values).toBeSorted(direction, { ...how, timeout: ms });
  // Each click on a header goes to its next order: ascending, descending and perhaps unsorted. So three are enough.
  for (let clicks = direction ? 3 : 1; clicks > 0; clicks--) {
    const before = await order();
    await header.click({ timeout });
    await lookUntil(kit, kit.timeouts.late, order, (now) => now !== before && now !== '');
    if (clicks > 1 && (await sorted(STEP_TIME).then(() => true, () => false))) return;
  }
  await sorted(kit.timeouts.expect);
}
