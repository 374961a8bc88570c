// The states of an element: shown, disabled, checked and the like.

/** The roles on which each option of getByRole means something. @type {Record<string, string>} */
const STATE_ROLES = {
  checked: 'checkbox menuitemcheckbox menuitemradio option radio switch treeitem',
  expanded: `application button checkbox columnheader combobox gridcell link listbox menuitem menuitemcheckbox
    menuitemradio row rowheader switch tab treeitem`,
  level: 'heading listitem row treeitem',
  pressed: 'button',
  selected: 'columnheader gridcell option row rowheader tab treeitem',
};

const DISABLEABLE_ROLES = `application button checkbox columnheader combobox grid gridcell group link listbox menu
  menubar menuitem menuitemcheckbox menuitemradio option radio radiogroup row rowheader scrollbar searchbox separator
  slider spinbutton switch tab tablist textbox toolbar tree treegrid treeitem`;

const READONLY_ROLES = `checkbox columnheader combobox grid gridcell listbox radiogroup rowheader searchbox slider
  spinbutton switch textbox treegrid`;

/** Whether el is in a document that trail.js has rebuilt from text that has gone. @param {Element} el */
function isRecalled(el) {
  return nativeDOM.ownerDocument.call(el) !== document;
}

/** @param {Element} el */
function isRendered(el) {
  return isRecalled(el) || Element.prototype.checkVisibility.call(el, { visibilityProperty: true });
}

/** @param {Text} text */
function textHasBox(text) {
  const range = new Range();
  range.selectNode(text);
  const { width, height } = range.getBoundingClientRect();
  return width > 0 && height > 0;
}

/**
 * Whether el takes up room and is not visibility:hidden. Opacity does not count.
 * @param {Element} el
 * @returns {boolean}
 */
function isVisible(el) {
  if (isRecalled(el)) return true;
  if (isRendered(el)) {
    const { width, height } = Element.prototype.getBoundingClientRect.call(el);
    return width > 0 && height > 0;
  }
  return styleOf(el).display === 'contents' && hasChildShown(el, isVisible);
}

/** An element with display:contents has no box; it shows if a child does. @param {Element} el @param {(el: Element) => boolean} shown */
function hasChildShown(el, shown) {
  return childNodesOf(el).some((n) => (n instanceof Element ? shown(n) : n instanceof Text && textHasBox(n)));
}

/** @param {Element} el */
function isNeverShown(el) {
  return listHas('script style noscript template', tagOf(el));
}

/**
 * Whether el is left out of the accessibility tree, and so out of getByRole.
 * @param {Element} el
 * @returns {boolean}
 */
function isAriaHidden(el) {
  if (isNeverShown(el)) return true;
  if (isRendered(el)) return oncePerPass(isUnderAriaHidden, el);
  const tag = tagOf(el);
  // A slot and the options of a closed select have no box of their own.
  if (tag === 'slot' || (tag === 'option' && closestCSS(el, 'select'))) {
    return oncePerPass(isUndisplayed, el) || oncePerPass(isUnderAriaHidden, el);
  }
  if (styleOf(el).display !== 'contents') return true;
  return !hasChildShown(el, (child) => !isAriaHidden(child));
}

/** @param {Element} el @returns {boolean} */
function isUnderAriaHidden(el) {
  if (attrOf(el, 'aria-hidden')?.toLowerCase() === 'true') return true;
  const parent = parentOf(el);
  return parent !== null && oncePerPass(isUnderAriaHidden, parent);
}

/** @param {Element} el @returns {boolean} */
function isUndisplayed(el) {
  // An element that no slot takes has no style at all.
  const { display } = styleOf(el);
  if (display === 'none' || display === '') return true;
  const parent = parentOf(el);
  return parent !== null && oncePerPass(isUndisplayed, parent);
}

/** @param {Element} el */
function isNativelyDisabled(el) {
  const tag = tagOf(el);
  if (tag === 'option' || tag === 'optgroup') {
    const fieldset = 'fieldset[disabled] :not(fieldset[disabled] > legend:first-of-type *)';
    return matchesCSS(el, `[disabled], optgroup[disabled] option, ${fieldset}`);
  }
  return listHas('button input select textarea', tag) && matchesCSS(el, ':disabled');
}

/** Whether el is disabled, natively or by aria-disabled on it or above it. @param {Element} el */
function isDisabled(el) {
  if (isNativelyDisabled(el)) return true;
  return listHas(DISABLEABLE_ROLES, roleOf(el)) && oncePerPass(isUnderAriaDisabled, el);
}

/** @param {Element} el @returns {boolean} */
function isUnderAriaDisabled(el) {
  const value = attrOf(el, 'aria-disabled')?.toLowerCase();
  if (value === 'true' || value === 'false') return value === 'true';
  const parent = parentOf(el);
  return parent !== null && oncePerPass(isUnderAriaDisabled, parent);
}

/**
 * Whether el is read-only; null when it is no kind of thing that can be edited.
 * @param {Element} el
 * @returns {boolean | null}
 */
function isReadOnly(el) {
  if (listHas('input select textarea', tagOf(el))) return attrOf(el, 'readonly') !== null;
  if (listHas(READONLY_ROLES, roleOf(el))) return attrOf(el, 'aria-readonly') === 'true';
  return el instanceof HTMLElement && el.isContentEditable === true ? false : null;
}

/** @param {Element} el @param {string} attribute */
function tristate(el, attribute) {
  const value = attrOf(el, attribute);
  return value === 'mixed' ? value : value === 'true';
}

/**
 * Whether el is checked; null when it is no kind of thing that can be.
 * @param {Element} el
 * @returns {boolean | 'mixed' | null}
 */
function checkedState(el) {
  if (el instanceof HTMLInputElement && (el.type === 'checkbox' || el.type === 'radio')) {
    // A widget may draw the tick by a class, and leave the input itself as it was.
    const isDrawnTicked = attrOf(el, 'aria-checked') === 'true' && !!el.parentElement && /(?<![a-z])checked/.test(el.parentElement.className);
    return el.indeterminate ? 'mixed' : el.checked || isDrawnTicked;
  }
  return listHas(STATE_ROLES.checked, roleOf(el)) ? tristate(el, 'aria-checked') : null;
}

/**
 * One of getByRole's states, for an element whose role has it. Null is a
 * state that is not set, which matches neither true nor false.
 * @param {Element} el
 * @param {string} state
 * @returns {boolean | 'mixed' | number | null}
 */
function ariaState(el, state) {
  switch (state) {
    case 'checked':
      return checkedState(el);
    case 'disabled':
      return isDisabled(el);
    case 'pressed':
      return tristate(el, 'aria-pressed');
    case 'selected':
      return el instanceof HTMLOptionElement ? el.selected : attrOf(el, 'aria-selected')?.toLowerCase() === 'true';
    case 'expanded': {
      if (el instanceof HTMLDetailsElement) return el.open;
      const value = attrOf(el, 'aria-expanded');
      return value === null ? null : value === 'true';
    }
    default: {
      const level = Number(/^h([1-6])$/.exec(tagOf(el))?.[1] ?? attrOf(el, 'aria-level'));
      return Number.isInteger(level) && level > 0 ? level : 0;
    }
  }
}
