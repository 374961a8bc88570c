// Typing, leaving a field, and closing its popup.

/** The ms between keys for a row of inputs, as for a one-time code, that is slow to move the focus on. */
const BOX_DELAY = 100;

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} text A secret is opaque: it can only be handed on.
 * @param {WordOptions & { keys?: boolean, delay?: number, chips?: boolean, leave?: boolean }} options
 */
async function typeWord(kit, field, text, options = {}) {
  const { delay, keys = !!delay, chips, leave, verify = true, timeout } = options;
  // A plain field is not looked at first, which would cost every replay a round trip.
  const widget = keys || chips ? await takeWidget(kit, field, options, 'takeField', text, !!chips) : {};
  const editor = widget.standIn ? kit.part(field, 'editor') : undefined;
  const shown = editor && widget.framed ? editor.contentFrame().locator('body') : field;
  if (editor) await typeInEditor(kit, widget.framed ? shown : editor, text);
  else if (keys) await typeByKeys(kit, field, text, widget, delay);
  else await field.fill(text, { timeout });
  if (verify) await verifyTyped(kit, shown, text, { keys, delay, chips });
  if (leave) {
    await field.blur();
    // If nothing has taken the focus, give it back, so that a key that the next step presses still reaches the field.
    if (await kit.inspect(field, 'awaitsFocus')) await field.focus();
  }
}

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} text
 * @param {{ keys?: boolean, delay?: number, chips?: boolean }} options
 */
async function verifyTyped(kit, field, text, { keys, delay, chips }) {
  const answer = await awaitKept(kit, field, 'typed', text, !!(chips || kit.learn));
  if (answer.asChips) kit.learn?.({ chips: true });
  if (answer.kept) return;
  const limit = answer.maxLength > 0 && !answer.boxes ? ` (its maxlength is ${answer.maxLength})` : '';
  const slower = answer.boxes && !delay ? { delay: BOX_DELAY } : undefined;
  throw lostInput(kit, `the field does not keep the text${limit}`, typeof text === 'string' ? text : 'a secret', answer, keys ? slower : { keys: true });
}

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} text
 * @param {{ boxes?: number, filled: boolean, locked: boolean }} widget
 * @param {number} [delay]
 */
async function typeByKeys(kit, field, text, widget, delay) {
  if (widget.locked) await field.fill(''); // unlike keys, fill waits until the field is editable
  // Backspace in an empty field would take away a chip, or go back a box.
  const filled = widget.boxes ? kit.part(field, 'filled box').last() : field;
  for (let left = widget.filled ? (widget.boxes ?? 0) * 2 || 1 : 0; left > 0; left--) {
    await filled.press('ControlOrMeta+a');
    await kit.page.keyboard.press('Backspace');
    if (widget.boxes && !(await filled.count())) break;
  }
  await (widget.boxes ? kit.part(field, 'first box') : field).pressSequentially(text, { delay });
}

/**
 * An editor would close brackets and indent lines if it got keys, so its text is inserted.
 * @param {Kit} kit
 * @param {Locator} editor
 * @param {string} text
 */
async function typeInEditor(kit, editor, text) {
  await editor.click();
  await retype(kit, '');
  await kit.page.keyboard.insertText(text);
}

/**
 * @param {Kit} kit
 * @param {Locator} [field]
 */
async function leaveWord({ page }, field = page.locator(':read-write:focus')) {
  if (await field.count()) await field.blur();
}

/**
 * Closes a field's own popup, if one covers the control. Escape comes last, since it may do more than that.
 * @param {Kit} kit
 * @param {Locator} control
 * @param {WordOptions} options
 */
async function uncoverWord(kit, control, { timeout } = {}) {
  await control.scrollIntoViewIfNeeded({ timeout });
  const popup = await kit.inspect(control, 'takePopup');
  if (!popup) return;
  const root = documentOf(kit, control);
  const field = kit.part(root, 'field with the popup');
  const ways = [
    () => popup.focused && field.blur(),
    async () => {
      const position = await kit.inspect(root, 'blankSpot');
      if (position) await kit.part(root, 'blank spot').click({ position });
    },
    () => (popup.focused ? field.press('Escape') : kit.page.keyboard.press('Escape')),
  ];
  const look = () => kit.inspect(root, 'popupAgain');
  for (const way of ways) {
    await way();
    let now = await lookUntil(kit, STEP_TIME, look, ({ open }) => !open);
    if (now.open) now = await lookUntil(kit, kit.timeouts.late, look, ({ open, moving }) => !open || !moving);
    if (now.gone) throw kit.failure({ reason: "a field's popup covers it, and closing that closed the field's dialog or page too" });
    if (!now.kept) throw kit.failure({ reason: "a field's popup covers it, and closing that changed what the field holds" });
    if (!now.open) return;
  }
  throw kit.failure({ reason: "a field's popup covers it, and does not close on leaving the field, a click beside it or Escape" });
}
