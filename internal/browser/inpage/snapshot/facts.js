// What the page model knows about one node of the outline. The snapshot prints it, and nodes.js sends it to Go.

/**
 * All the names of a node. The one that getByRole uses comes first.
 * @param {OutlineNode} node
 * @returns {{text: string, source: string}[]} A source is label, content, alt, placeholder, title or icon.
 */
function namesOfNode({ el, name, kind, text, children, control }) {
  if (!el) return [];
  const wordless = control && !name && !text && !children.length && !matchesCSS(el, FIELDS);
  const icon = kind === 'icon' ? name : wordless ? iconOf(el)?.name : '';
  const sources = {
    label: matchesCSS(el, LABELLED_CSS) ? labelTextsOf(el).join(' ') : '',
    alt: attrOf(el, 'alt'),
    placeholder: attrOf(el, 'placeholder') ?? attrOf(el, 'aria-placeholder'),
    title: attrOf(el, 'title'),
    icon,
  };
  const given = Object.entries(sources).map(([source, said]) => ({ text: foldSpace(said ?? ''), source })).filter((each) => each.text);
  // A label's raw text may have more than the name, such as the options of a select inside it.
  const source = given.find((each) => each.text === name)?.source ?? (sources.label ? 'label' : 'content');
  const others = given.filter((each) => !name || (each.source !== source && each.text !== name));
  return [...(name ? [{ text: name, source }] : []), ...others.filter((each, i) => others.findIndex((other) => other.text === each.text) === i)];
}

/** What a field or a gauge holds, or null for another node. A password is never told. @param {OutlineNode} node */
function valueOfNode({ el, kind, children }) {
  if (!el || showsValueAsText(el) || matchesCSS(el, `${TICKED}, [type=image]`)) return null;
  if (listHas('meter progressbar scrollbar slider spinbutton', kind) && !(el instanceof HTMLInputElement)) {
    return attrOf(el, 'aria-valuetext') ?? attrOf(el, 'aria-valuenow') ?? attrOf(el, 'value');
  }
  if (!matchesCSS(el, 'input, select, textarea') && (kind !== 'combobox' || children.length)) return null;
  if (isPasswordField(el)) return '';
  if (el instanceof HTMLInputElement && el.value && !boxesOfOneField(el) && el.type !== 'file') return el.value;
  return plainText(valuesOf(el)[0]);
}

/** The row of inputs that el begins, as for a one-time code. Null if they have different names, like "From" and "To". @param {Element} el */
function boxesOfOneField(el) {
  const boxes = oncePerPass(boxesOf, el);
  const wordsOn = (/** @type {Element} */ box) => `${oncePerPass(nameIfShown, box)}${attrOf(box, 'placeholder') ?? ''}`.replace(/\P{L}/gu, '');
  return boxes?.slice(1).every((box) => [wordsOn(el), ''].includes(wordsOn(box))) ? boxes : null;
}

const STATE_SELECTORS = {
  required: ':required,[aria-required=true]',
  busy: '[aria-busy=true]',
  modal: 'dialog:modal,[aria-modal=true]',
  multiple: 'select[multiple],input[multiple],[aria-multiselectable=true]',
  draggable: '[draggable=true]',
  'aria-hidden': '[aria-hidden=true]',
  'new tab': 'a[target=_blank]',
};

/** A node's states. One that has no value of its own has "true". @param {OutlineNode} node @returns {Record<string, string>} */
function statesOfNode(node) {
  const { el, kind, control } = node;
  /** @type {Record<string, string>} */
  const states = {};
  if (!el) return states;
  /** @param {string} name @param {unknown} value */
  const set = (name, value) => value && (states[name] = String(value));
  for (const [state, roles] of Object.entries(STATE_ROLES)) {
    const value = listHas(roles, kind) ? ariaState(el, state) : null;
    const tellsWhenOff = state === 'expanded' || (state === 'pressed' && attrOf(el, 'aria-pressed'));
    set(state, value === false && tellsWhenOff ? 'false' : value);
  }
  set('checked', el instanceof HTMLLabelElement && el.control && checkedState(el.control) === true);
  if (tagOf(el) === 'summary' && kind === 'clickable') set(matchesCSS(el, '[open] > *') ? 'open' : 'closed', true);
  set('disabled', isDisabled(el));
  set('readonly', isReadOnly(el));
  for (const [state, css] of Object.entries(STATE_SELECTORS)) set(state, kind !== 'icon' && matchesCSS(el, css));
  const isField = control && matchesCSS(el, FIELDS);
  set('invalid', isField ? isMarkedWrong(el) || messagesOf(el).some(({ tone }) => tone === 'error') : matchesCSS(el, '[aria-invalid=true]'));
  set('error', isField && !isPasswordField(el) && browserErrorOf(el));
  for (const name of ['current', 'sort']) set(name, attrOf(el, `aria-${name}`)?.replace(/^(false|none)$/, ''));
  // Many pages show a state by a class alone, as in <li class="completed">.
  const classes = Object.keys(states).some((name) => STATE_CLASS.test(name)) ? [] : (attrOf(el, 'class')?.split(/\s+/) ?? []);
  set('class', classes.filter((name) => STATE_CLASS.test(name)).join(' '));
  set('focused', control && el === Reflect.get(treeOf(el), 'activeElement'));
  set('clickable', node.clickable && !states.draggable);
  if ((control || (kind === 'box' && !node.children.length)) && (!isVisible(el) || (matchesCSS(el, TICKED) && isClippedAway(pointParent(el) ?? el)))) set('not visible', true);
  else set('transparent', !countsAsShown(el, el) && isTransparent(el) && !isField);
  set('floating', node.floats);
  set('scrollable', isScrollable(el));
  set('filled', el instanceof HTMLInputElement && isPasswordField(el) && !!el.value);
  set('boxes', isField && boxesOfOneField(el)?.length);
  return states;
}

/** @param {Element} el */
function isScrollable(el) {
  if (!listHas('auto scroll', styleOf(el).overflowY) || listHas('html body textarea select', tagOf(el))) return false;
  return el.scrollHeight > el.clientHeight + 1;
}

/** Where el would be on the page if nothing were scrolled. @param {Element} el */
function boxOnPage(el) {
  const { left, top, width, height } = Element.prototype.getBoundingClientRect.call(el);
  const { x, y } = oncePerPass(scrolledAround, el);
  return { left: Math.round(left + x), top: Math.round(top + y), width: Math.round(width), height: Math.round(height) };
}

/** How far scrolling has moved el. @param {Element} el @returns {Spot} */
function scrolledAround(el) {
  const parent = pointParent(el);
  if (!parent || styleOf(el).position === 'fixed') return { x: 0, y: 0 };
  const { x, y } = oncePerPass(scrolledAround, parent);
  return { x: x + Reflect.get(Element.prototype, 'scrollLeft', parent), y: y + Reflect.get(Element.prototype, 'scrollTop', parent) };
}
