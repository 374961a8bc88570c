// Input other than the pointer's.

const ACT_TYPED = ['text', 'email', 'number', 'password', 'search', 'tel', 'url'];
/** Inputs with a picker, which take no inserted text. */
const ACT_PICKED = ['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week'];

/** @type {{ token: number, el: Element } | undefined} The checkbox that is being clicked. */
let actToggling;
/** @type {Element | undefined} The checkbox that did not follow its click at once, and may yet. */
let actUnanswered;
let actFolderTaken = false;

/** @type {Record<string, (q: Question, ...args: any[]) => unknown>} */
const ACTIONS = {
  calm() {},

  origin(q) {
    probeOne(q);
    return window.origin;
  },

  /**
   * Selects the field's content and returns true, for the keyboard to replace it; or sets it and returns false.
   * @param {string} value
   */
  fill(q, value) {
    const found = probeVisible(q);
    probeEnabled(found);
    const el = probeControl(found);
    if (!probeEditable(q, found)) throw new Unmet({ cause: 'blocked', reason: `${describeElement(el)} is read-only` });
    watchAsk('input', 'input'); // focusing counts as an input
    if (el instanceof HTMLInputElement && ACT_PICKED.includes(el.type)) {
      el.focus();
      el.value = value.trim(); // as in Playwright, the browser may correct it
      actAnnounce(el);
      return false;
    }
    if (el instanceof HTMLInputElement && !ACT_TYPED.includes(el.type)) throw probeWrongKind(q, el, 'a field that takes text');
    if (el instanceof HTMLInputElement && el.type === 'number' && Number.isNaN(Number(value))) {
      throw new Unmet({ cause: 'blocked', final: true, reason: `${describeElement(el)} takes only numbers` });
    }
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
      el.focus();
      el.select();
    } else if (el instanceof HTMLElement && el.isContentEditable) {
      el.focus();
      getSelection()?.selectAllChildren(el);
    } else {
      throw probeWrongKind(q, el, 'an <input>, a <textarea> or contenteditable');
    }
    // A handler of focus may have rendered the field anew.
    if (!el.isConnected) throw new Unmet({ cause: 'blocked', reason: `${describeElement(el)} is replaced as soon as it is focused` });
    return true;
  },

  focus(q) {
    const el = /** @type {HTMLElement} */ (probeOne(q));
    watchAsk('input', 'input');
    el.focus();
  },

  blur(q) {
    const el = /** @type {HTMLElement} */ (probeOne(q));
    watchAsk('input', 'input');
    el.blur();
  },

  focusForKeys(q) {
    const el = /** @type {HTMLElement} */ (probeOne(q));
    const had = probeFocused() === el && document.hasFocus();
    watchAsk('input', 'input');
    el.focus();
    // As in Playwright, keys go to the start of a field that was not focused.
    if (!had && el instanceof HTMLInputElement && el.selectionStart !== null) el.setSelectionRange(0, 0);
  },

  /** @param {boolean} wanted */
  needsClick(q, wanted) {
    const el = probeOne(q);
    if ((probeChecked(q, el) === true) === wanted) return false;
    if (!wanted && probeControl(el).matches('input[type=radio]')) {
      throw new Unmet({ cause: 'blocked', final: true, reason: 'a radio button cannot be unchecked: check another one of its group' });
    }
    actToggling = { token: q.token, el };
    return true;
  },

  /** @param {boolean} wanted @param {boolean} final */
  tookClick(q, wanted, final) {
    // The click may have replaced the checkbox, or removed it for good.
    const el = actToggling?.token === q.token && actToggling.el.isConnected ? actToggling.el : probeOptional(q);
    if (el && (probeChecked(q, el) === true) !== wanted) {
      actUnanswered = probeControl(el);
      throw new Unmet({ cause: 'blocked', final, reason: `clicking ${describeElement(el)} did not change its state` });
    }
  },

  /** @param {any} values */
  selectOption(q, values) {
    const found = probeVisible(q);
    probeEnabled(found);
    const el = probeControl(found);
    if (!(el instanceof HTMLSelectElement)) throw probeWrongKind(q, el, 'a <select>; click it and then its option');
    const chosen = actFindOptions(el, [values ?? []].flat());
    el.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
    actAnnounce(el);
    return chosen.map((option) => option.value);
  },

  findFileInput: (q) => keep(probeControl(probeOne(q))),

  /**
   * @param {number} element
   * @param {Upload[] | null} files
   */
  setFiles(_, element, files) {
    const el = actFileInput(element, files?.length ?? 0);
    const transfer = new DataTransfer();
    for (const file of files ?? []) {
      const text = atob(file.Data ?? '');
      const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
      transfer.items.add(new File([bytes], file.Name, { type: file.MIMEType }));
    }
    el.files = transfer.files;
    actAnnounce(el);
  },

  /** @param {number} element */
  expectFolder(_, element) {
    actFolderTaken = false;
    actFileInput(element, 'folder').addEventListener('input', () => (actFolderTaken = true), { once: true });
  },

  tookFolder() {
    if (!actFolderTaken) throw new Unmet({ cause: 'timeout', reason: 'the browser is still reading the folder' });
  },
};

/**
 * Fires the events that follow a user's change.
 * @param {Element} el
 */
function actAnnounce(el) {
  watchAsk('input', 'typing');
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * @param {HTMLSelectElement} select
 * @param {(string | { value?: string, label?: string, index?: number })[]} wanted
 */
function actFindOptions(select, wanted) {
  const options = [...select.options];
  /** @type {(option: HTMLOptionElement, want: (typeof wanted)[number]) => boolean} */
  const fits = (option, want) => {
    const labelled = (/** @type {string} */ label) => foldSpace(option.label) === foldSpace(label);
    if (typeof want === 'string') return option.value === want || labelled(want);
    return (want.value ?? option.value) === option.value && labelled(want.label ?? option.label) && (want.index ?? option.index) === option.index;
  };
  const each = wanted.map((want) => options.find((option) => fits(option, want)));
  const chosen = options.filter((option) => each.includes(option)).slice(0, select.multiple ? undefined : 1);
  const missing = each.indexOf(undefined);
  if (missing >= 0 && (select.multiple || chosen.length === 0)) {
    const shown = options.slice(0, 20).map((option) => matchQuote(option.label));
    throw new Unmet({
      cause: 'not found',
      reason: `${describeElement(select)} has no option ${JSON.stringify(wanted[missing])}`,
      hints: [hint`its options: ${shown.join(', ') || 'none'}${options.length > shown.length ? ', …' : ''}`],
    });
  }
  const disabled = chosen.find((option) => option.matches(':disabled'));
  if (disabled) throw new Unmet({ cause: 'blocked', reason: `${describeElement(disabled)} is disabled` });
  return chosen;
}

/** @typedef {{ Name: string, MIMEType: string, Data: string | null }} Upload An op.File; Data is base64. */

/**
 * Returns a kept file input, if it takes what is to be uploaded.
 * @param {number} element
 * @param {'folder' | number} upload A folder, or so many files.
 */
function actFileInput(element, upload) {
  const el = kept(element);
  const unfit = (/** @type {string} */ reason) => new Unmet({ cause: 'not found', final: true, reason: `${el ? describeElement(el) : 'the element'} ${reason}` });
  if (!(el instanceof HTMLInputElement) || el.type !== 'file') throw unfit('is not an <input type=file>');
  if (upload !== 0 && el.webkitdirectory !== (upload === 'folder')) throw unfit(el.webkitdirectory ? 'takes a folder' : 'takes no folder');
  if (upload !== 'folder' && upload > 1 && !el.multiple) throw unfit('takes only one file');
  return el;
}

/** Returns this document's origin, and the frame element that holds the focus, if one does. */
function actFocusHolder() {
  const el = probeFocused();
  return { origin: window.origin, frame: el?.matches(POINT_EMBEDS) ? keep(el) : 0 };
}
