// One line of the snapshot: kind "name" [state]: "content" → locator

const NAME_LIMIT = 100;
const TEXT_LIMIT = 300;
const OPTION_LIMIT = 15;
const CELL_LIMIT = 20;

/**
 * @typedef {object} LineContext
 * @property {string} origin the app's, which links leave out
 * @property {string} sentence in lower case
 * @property {MentionTerm[]} terms
 * @property {number} room the most characters that one piece of text may take
 */

/** @param {OutlineNode} node @param {boolean} inItem whether a row or item above it already tells it from its twins @param {LineContext} context */
function snapshotLine(node, inItem, context) {
  const { kind, el, name } = node;
  const locator = el && lineLocator(node, el, inItem, context);
  let line = kind === 'box' && el ? boxTag(el) : kind;
  if (name) line += ` ${quoteExcerpt(name, NAME_LIMIT, context)}`;
  if (el)
    line += [...stateFlags(node, el), ...handleFlags(node, el, locator, inItem, context)]
      .map((f) => ` [${f}]`)
      .join('');
  const content = lineContent(node, context);
  if (content) line += `: ${content}`;
  return { text: locator ? `${line} → ` : line, locator };
}

/** The class that el has in common with its like, and few others. @param {Element} el */
function sharedClassOf(el) {
  const classes = stableClassesOf(el);
  return classes.find((name) => oncePerPass(countAttributeWords, 'class').get(name) !== 1) ?? classes[0];
}

/** @param {Element} el */
function boxTag(el) {
  const id = attrOf(el, 'id') ?? '';
  const className = sharedClassOf(el);
  const handle = looksHandWritten(id) ? ` id="${id}"` : className ? ` class="${className}"` : '';
  return `<${escapeControls(clip(tagOf(el), 40))}${handle}>`;
}

/**
 * Quotes text. When it is too long, the part that the sentence mentions stays.
 * @param {string} text
 * @param {number} limit
 * @param {LineContext} context
 */
function quoteExcerpt(text, limit, { terms, room }) {
  const max = Math.min(limit, room);
  const masked = maskSecrets(text);
  if (masked.length <= max) return quoteJS(masked.toWellFormed(), '"');
  const lower = masked.toLowerCase();
  const places = terms.map((term) => ({ term, at: indexOfTerm(lower, term) })).filter(({ at }) => at >= 0);
  const [best] = places.sort((a, b) => b.term.text.length - a.term.text.length);
  if (!best || best.at + best.term.text.length < max) return quoteJS(clip(masked, max), '"');
  const third = Math.floor(max / 3);
  return quoteJS(clip(masked, third) + clip(masked.slice(Math.max(third, best.at - third / 2)), max - third), '"');
}

/** An attribute's value, quoted only if it has to be. @param {string} name @param {string} value */
function valueFlag(name, value) {
  const short = clip(foldSpace(value), 80);
  return `${name}=${/^[^\s"[\]\\\p{C}]+$/u.test(short) ? short : quoteJS(short, '"')}`;
}

/** @param {OutlineNode} node @param {Element} el */
function stateFlags(node, el) {
  const { kind } = node;
  const flags = [];
  for (const [state, roles] of Object.entries(STATE_ROLES)) {
    const value = listHas(roles, kind) ? ariaState(el, state) : null;
    if (value === true) flags.push(state);
    else if (value) flags.push(`${state}=${value}`);
    else if (value === false && (state === 'expanded' || (state === 'pressed' && attrOf(el, 'aria-pressed')))) {
      flags.push(`${state}=false`);
    }
  }
  if (el instanceof HTMLLabelElement && el.control && checkedState(el.control) === true) flags.push('checked');
  if (tagOf(el) === 'summary' && kind === 'clickable') flags.push(matchesCSS(el, '[open] > *') ? 'open' : 'closed');
  if (isDisabled(el)) flags.push('disabled');
  if (isReadOnly(el)) flags.push('readonly');
  for (const [flag, css] of Object.entries(FLAG_SELECTORS)) if (matchesCSS(el, css)) flags.push(flag);
  for (const name of ['current', 'sort']) {
    const value = attrOf(el, `aria-${name}`);
    if (value && value !== 'false' && value !== 'none') flags.push(valueFlag(name, value));
  }
  const styled = flags.some((flag) => STATE_CLASS.test(flag.split('=')[0])) ? '' : stateClassesOf(el);
  if (styled) flags.push(valueFlag('class', styled));
  if (isControlNode(node) && el === Reflect.get(treeOf(el), 'activeElement')) flags.push('focused');
  if (node.clickable && attrOf(el, 'draggable') !== 'true') flags.push('clickable');
  if ((isControlNode(node) || kind === 'box' || node.text) && !isVisible(el)) flags.push('not visible');
  if (isScrollable(el)) flags.push('scrollable');
  if (el instanceof HTMLInputElement && isPasswordField(el) && el.value) flags.push('filled');
  const cellRoles = new Set(node.cells?.map((cell) => cell.kind));
  if ([...cellRoles].some((role) => role !== 'cell')) flags.push([...cellRoles].join(', '));
  return flags;
}

/** Many pages show a state by a class alone, as in `<li class="completed">`. @param {Element} el */
function stateClassesOf(el) {
  const classes = attrOf(el, 'class')?.split(/\s+/) ?? [];
  return classes.filter((name) => STATE_CLASS.test(name)).join(' ');
}

const FLAG_SELECTORS = {
  required: ':required,[aria-required=true]',
  invalid: '[aria-invalid=true],:user-invalid',
  busy: '[aria-busy=true]',
  modal: 'dialog:modal,[aria-modal=true]',
  multiple: 'select[multiple],input[multiple],[aria-multiselectable=true]',
  draggable: '[draggable=true]',
  'aria-hidden': '[aria-hidden=true]',
  'new tab': 'a[target=_blank]',
};

/** What else el can be found or recognised by. @param {OutlineNode} node @param {Element} el @param {LocatorPart[] | null} locator @param {boolean} inItem @param {LineContext} context */
function handleFlags(node, el, locator, inItem, context) {
  const { origin } = context;
  const { kind, name } = node;
  const flags = [];
  /** @param {string} flag @param {string | null | undefined} value */
  const add = (flag, value) => {
    if (value?.trim() && foldSpace(value) !== name && !JSON.stringify(locator).includes(`"text":${JSON.stringify(value)}`))
      flags.push(valueFlag(flag, value));
  };
  if (el instanceof HTMLInputElement && !listHas('button checkbox radio reset search submit text', el.type)) {
    flags.push(`type=${el.type}`);
  }
  if (el instanceof HTMLTextAreaElement) flags.push('textarea');
  if (node.color) flags.push(`color=${node.color}`);
  add('placeholder', attrOf(el, 'placeholder'));
  if (el instanceof HTMLSelectElement && !el.multiple && el.value !== el.selectedOptions[0]?.label)
    add('value', el.value);
  const href = kind === 'link' ? attrOf(el, 'href') : null;
  if (href && href !== '#' && !/^\s*(javascript|data|blob):/i.test(href)) {
    const rest = origin && href.startsWith(origin) ? href.slice(origin.length) : null;
    flags.push(valueFlag('href', rest !== null && /^([/?#]|$)/.test(rest) ? rest || '/' : href));
  }
  const testId = testIdOf(el);
  if (testId && locator?.at(-1)?.kind !== 'testid') flags.push(valueFlag('testid', testId));
  if (!name) {
    add('label', attrOf(el, 'aria-label'));
    add('title', attrOf(el, 'title'));
    if (isControlNode(node) && !node.text && !node.children.length && !matchesCSS(el, 'select,textarea'))
      add('icon', iconOf(el));
  }
  if (locator || testId || name || kind === 'box' || isControlNode(node)) return flags;
  if (hasAuthoredHandle(el)) add('id', attrOf(el, 'id'));
  else if (node.text && node.text.length <= 80) add('class', classHint(node, el, inItem, context));
  return flags;
}

/** The class by which a text could be read once it has changed; most static text needs none. @param {OutlineNode} node @param {Element} el @param {boolean} inItem @param {LineContext} context */
function classHint({ text, kind }, el, inItem, { terms }) {
  const classes = stableClassesOf(el);
  const mentioned = classes.find((name) => terms.some((term) => indexOfTerm(name.toLowerCase(), term) >= 0));
  if (mentioned || !classes.length) return mentioned;
  if (!listHas('definition listitem paragraph text', kind)) return undefined;
  if ((inItem && kind !== 'listitem') || /\p{N}/u.test(text)) return sharedClassOf(el);
  return classes.find((name) => name.length <= 20 && oncePerPass(countAttributeWords, 'class').get(name) === 1);
}

/** Gives their colours to siblings that read the same and look different. @param {OutlineNode[]} siblings */
function markColors(siblings) {
  const leaves = siblings.filter((node) => node.el && !node.cells && !node.children.length);
  for (const twins of Map.groupBy(leaves, ({ kind, name, text }) => `${kind} ${name} ${text}`).values()) {
    if (twins.length < 2 || matchesCSS(/** @type {Element} */ (twins[0].el), 'input,select,textarea')) continue;
    const styles = twins.map((node) => styleOf(/** @type {Element} */ (node.el)));
    const property = ['background-color', 'fill', 'color'].find((name) =>
      styles.some((style) => style.getPropertyValue(name) !== styles[0].getPropertyValue(name)),
    );
    if (property) twins.forEach((node, i) => (node.color = styles[i].getPropertyValue(property).replaceAll(' ', '')));
  }
}

/** A clue to what a control without words does. @param {Element} el */
function iconOf(el) {
  const icon = selectDeep(el, 'svg,use,img,i,[class*=icon],[name]:not(input,select,textarea,slot)').slice(0, 3);
  for (const part of icon) {
    const clue = testIdOf(part) || attrOf(part, 'data-icon') || attrOf(part, 'name') || pictureNameOf(part) || stableClassesOf(part)[0];
    if (clue) return clue;
  }
  return foldSpace(fullText(el));
}

/** The name of the file or the symbol that el draws, or ''. @param {Element} el */
function pictureNameOf(el) {
  const url = maskSecrets(attrOf(el, 'src') ?? attrOf(el, 'href') ?? attrOf(el, 'xlink:href') ?? '');
  return /^(data|blob):/.test(url) ? '' : (url.split('?')[0].split(/[/#]/).pop() ?? '');
}

/** @param {OutlineNode} node @param {LineContext} context */
function lineContent({ el, kind, text, cells }, context) {
  /** @param {string} value */
  const quote = (value) => value && quoteExcerpt(value, TEXT_LIMIT, context);
  if (cells) {
    const texts = cells.map((cell) => cell.text);
    return quoteList(texts, CELL_LIMIT, ' | ', context);
  }
  if (el instanceof HTMLSelectElement) {
    const labels = (/** @type {Iterable<HTMLOptionElement>} */ options) => [...options].map((o) => foldSpace(o.label));
    const chosen = quoteList(labels(el.selectedOptions), OPTION_LIMIT, ', ', context) || '""';
    return `${chosen} of ${quoteList(labels(el.options), OPTION_LIMIT, ', ', context) || 'no options'}`;
  }
  if (el instanceof HTMLInputElement) {
    if (el.type === 'file') return quote([...(el.files ?? [])].map((file) => file.name).join(', '));
    return isPasswordField(el) || listHas('button checkbox image radio reset submit', el.type) ? '' : quote(el.value);
  }
  if (el instanceof HTMLTextAreaElement) return quote(el.value);
  if (el && listHas('meter progressbar scrollbar slider spinbutton', kind)) {
    return quote(attrOf(el, 'aria-valuetext') ?? attrOf(el, 'aria-valuenow') ?? attrOf(el, 'value') ?? text);
  }
  return quote(text);
}

/**
 * Quotes the first of texts and those that the sentence mentions, and counts the rest.
 * @param {string[]} texts
 * @param {number} most
 * @param {string} separator
 * @param {LineContext} context
 */
function quoteList(texts, most, separator, context) {
  const limit = Math.max(2, Math.min(most, Math.floor(context.room / 15)));
  const lower = texts.length > limit ? texts.map((text) => text.toLowerCase()) : [];
  const mentioned = new Set(bestMentioned(lower, context.terms, 5));
  const shown = texts.filter((_, i) => i < limit || mentioned.has(i)).map((text) => quoteExcerpt(text, 80, context));
  if (shown.length < texts.length) shown.push(`… ${texts.length - shown.length} more`);
  return shown.join(separator);
}

/**
 * A locator, where the role and name on the line would not lead to one.
 * @param {OutlineNode} node
 * @param {Element} el
 * @param {boolean} inItem
 * @param {LineContext} context
 */
function lineLocator(node, el, inItem, { sentence }) {
  const { kind, name, text } = node;
  if (kind === 'iframe') return chooseFrame(el);
  if (kind === 'box') return node.children.length || hasAuthoredHandle(el) ? null : chooseLocator(el);
  if (node.clickable && !name && !text && !node.cells) return chooseLocator(el);
  if (kind === 'clickable') {
    const first = node.children.find((child) => child.kind === 'heading' || child.kind === 'text');
    return chooseByWords(el, text || first?.name || first?.text);
  }
  if (isControlNode(node)) {
    if (!name) return chooseLocator(el, kind !== 'editable');
    if (!isQuotable(name) || !sentence.includes(name.toLowerCase())) return null;
    const byName = { kind: 'role', value: kind, text: { text: name } };
    if (findsOnly([byName], document, el)) return null;
    return inItem && !findsOnly([{ ...byName, exact: true }], document, el) ? null : chooseLocator(el);
  }
  if (!text || (kind !== 'text' && kind !== 'paragraph' && kind !== 'definition') || testIdOf(el)) return null;
  // Words can be found by themselves. A bare figure has to be found by its place, as it will change.
  const isFigure = /\p{N}/u.test(text) && text.length <= 40 && !/(^|\s)\p{L}{4,}:?(\s|$)/u.test(text);
  return hasAuthoredHandle(el) || (isFigure && !inItem) ? chooseLocator(el, false) : null;
}
