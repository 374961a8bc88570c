// Dropdowns of any make, and their chips.

/** @typedef {string | { label?: string, value?: string, index?: number }} WantedOption */

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {WantedOption | WantedOption[]} wanted
 * @param {WordOptions & { open?: string, listed?: boolean }} options
 */
async function chooseWord(kit, field, wanted, options = {}) {
  const { open = 'click', listed, verify = true } = options;
  const all = [wanted].flat().map((option) => (typeof option === 'object' && Object.keys(option).join() === 'label' ? option.label : option) ?? '');
  const widget = await takeWidget(kit, field, options, 'takeList', all, !!(listed || kit.learn));
  const labels = all.filter((option) => typeof option === 'string');
  let values = null;
  let outcome = '';
  // An index or a value means something to a <select> alone.
  if (widget.options || labels.length < all.length || all.length === 0) values = await field.selectOption(widget.options ?? all, { timeout: options.timeout });
  else outcome = await pickOptions(kit, field, labels, widget, open);
  if (!verify || (outcome === 'command' && kit.learn?.({ verify: false }))) return;
  const answer = await awaitKept(kit, field, 'chosen', labels, values, outcome === 'only searched');
  if (answer.listed) kit.learn?.({ listed: true });
  if (answer.kept) return;
  throw lostInput(kit, values ? 'the list does not keep the choice' : 'the option was clicked, but the field does not show it', all, answer);
}

/**
 * Clicks each option, and leaves the list closed. It returns 'command' for an entry of a menu, whose button will not show
 * the choice, 'only searched' if the field may show just what we typed into it, and else 'choice'.
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string[]} labels
 * @param {any} widget
 * @param {string} open
 */
async function pickOptions(kit, field, labels, widget, open) {
  if (widget.group) throw kit.failure({ reason: 'it is a group of buttons to tick, and no dropdown', missing: true });
  if (widget.disabled) await kit.expect(field).toBeEnabled();
  const root = documentOf(kit, field);
  let list = null;
  let [stays, searched] = [false, false];
  for (const label of labels) {
    if (!stays) list = await openList(kit, field, root, list ? { ...widget, expanded: false } : widget, open, label);
    const typed = !stays && open === 'typing';
    searched = (await reachOption(kit, root, list.searches && !typed, label)) || typed;
    // In a list that takes several, a second click would take the choice back.
    if (!list.several || !(await kit.inspect(root, 'isPicked', label))) await kit.part(root, 'option', label).click();
    stays = await listStays(kit, root, list.several);
  }
  if (list.role === 'menuitem' && widget.role !== 'combobox' && widget.tag !== 'select') return 'command';
  if (!stays) return 'choice';
  const unanswered = searched && !(await kit.inspect(root, 'isPicked', labels[labels.length - 1]));
  await kit.page.keyboard.press('Escape');
  await listStays(kit, root, false);
  return unanswered ? 'only searched' : 'choice';
}

/**
 * Clicks a widget where a person would, to open its list or its calendar.
 * @param {Kit} kit
 * @param {Locator} field
 */
function clickToOpen(kit, field) {
  return kit.part(field, 'handle').click();
}

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {Locator} root
 * @param {any} widget
 * @param {string} open
 * @param {string} label
 */
async function openList(kit, field, root, widget, open, label) {
  await kit.inspect(root, 'beforeOpening', widget.expanded);
  if (open === 'button') await kit.part(field, 'opener').click();
  else if (!widget.expanded) await clickToOpen(kit, field);
  if (open === 'typing') await retype(kit, label);
  if (open === 'key') await kit.page.keyboard.press('ArrowDown');
  const list = await lookUntil(kit, kit.timeouts.expect, () => kit.inspect(root, 'list', label), (now) => now.open && !now.moving);
  if (list.open) return list;
  const last = widget.opener ? 'button' : 'key';
  const next = open === 'click' && list.searches ? 'typing' : open === 'click' || open === 'typing' ? last : '';
  throw kit.failure({ reason: 'no list of options opens', retryWith: next ? { open: next } : undefined });
}

/**
 * Brings an option into the open list: by searching for it, or else by scrolling. Reports whether the search found it.
 * @param {Kit} kit
 * @param {Locator} root
 * @param {boolean} searches
 * @param {string} label
 */
async function reachOption(kit, root, searches, label) {
  const look = (/** @type {number} */ ms) => lookUntil(kit, ms, () => kit.inspect(root, 'list', label), (now) => now.offered);
  let list = await look(0);
  if (!list.offered && searches) {
    await retype(kit, label);
    if ((await look(kit.timeouts.late)).offered) return true;
    await retype(kit, ''); // the search does not match on labels, so clear it and scroll instead
    list = await look(0);
  }
  if (list.offered) return false;
  if (list.height) {
    await kit.part(root, 'option in sight').hover();
    await wheelUntil(kit, kit.part(root, 'option', label), list.height, () => kit.inspect(root, 'listView'));
  }
  if ((await look(kit.timeouts.expect)).offered) return false;
  throw kit.failure({ reason: 'the list has no such option', hints: [`its first options: ${asCode(list.texts)}`] });
}

/**
 * Waits for the list to close, since it hides the page meanwhile, and reports whether it stays open.
 * @param {Kit} kit
 * @param {Locator} root
 * @param {boolean} mayStay
 */
async function listStays(kit, root, mayStay) {
  const look = () => lookAgain(kit, root, 'listAgain');
  const list = await lookUntil(kit, kit.timeouts.late, look, (now) => !now.moving && (mayStay || !now.open));
  return (list.moving ? await lookUntil(kit, kit.timeouts.late, look, (now) => !now.moving) : list).open;
}

/**
 * @param {Kit} kit
 * @param {Locator} field
 * @param {string} text
 * @param {WordOptions} options
 */
async function removeWord(kit, field, text, options = {}) {
  await takeWidget(kit, field, options, 'take');
  const cross = kit.part(field, 'cross', text);
  if (!(await lookUntil(kit, kit.timeouts.expect, () => cross.count()))) throw kit.failure({ reason: 'the field has no such chip with a cross', missing: true });
  await cross.click();
  if (!(await awaitKept(kit, field, 'lacksChip', text)).kept) throw kit.failure({ reason: 'its cross was clicked, but the chip is still there', made: true });
}
