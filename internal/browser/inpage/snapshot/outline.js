// The page as a tree of the things that are worth a line.

/**
 * @typedef {object} OutlineNode
 * @property {string} kind an ARIA role, or one of text, clickable, editable, iframe and box
 * @property {Element | null} el null for text that is only a part of its element
 * @property {string} name
 * @property {string} text what it says, when that is not its name
 * @property {OutlineNode[]} children
 * @property {OutlineNode[]} [cells] of a row that is written on one line
 * @property {boolean} [clickable]
 * @property {string} [color] set where nothing else tells it from its siblings
 * @property {boolean} [inline] a part of the text around it, listed again for its locator
 */

/** Text that still flows together, a finished node, or null for a line break. @typedef {string | OutlineNode | null} OutlinePiece */

/**
 * @typedef {object} OutlineContext
 * @property {WeakSet<Element>} listening the elements that have a click listener
 * @property {boolean} pointer whether the parent shows a pointing hand, which children inherit
 * @property {boolean} inControl
 * @property {Map<Text, string>} masked what to show in place of the parts of a secret
 */

const CONTROL_ROLES = `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
  searchbox slider spinbutton switch tab textbox treeitem`;

/** Roles that add nothing that a locator would use. */
const SILENT_ROLES = `code deletion document emphasis generic insertion mark none presentation rowgroup strong subscript
  superscript time`;

const CELL_ROLES = 'cell columnheader gridcell rowheader';

/** @param {string} kind @param {Element | null} el @param {Partial<OutlineNode>} [rest] @returns {OutlineNode} */
function outlineNode(kind, el, rest) {
  return { kind, el, name: '', text: '', children: [], ...rest };
}

/** @param {OutlineNode} node */
function isControlNode({ kind }) {
  return listHas(CONTROL_ROLES, kind) || kind === 'clickable' || kind === 'editable' || kind === 'iframe';
}

/** @param {OutlineNode} node @returns {boolean} */
function holdsControl(node) {
  return isControlNode(node) || node.children.some(holdsControl);
}

/** @param {WeakSet<Element>} listening */
function outlineDocument(listening) {
  const context = { listening, pointer: false, inControl: false, masked: maskSpreadSecrets() };
  return joinPieces(childElementsOf(document).flatMap((el) => outlineElement(el, context)));
}

/** @param {Element} el @param {OutlineContext} context @returns {OutlinePiece[]} */
function outlineElement(el, context) {
  const tag = tagOf(el);
  if (tag === 'br') return [null];
  if (isNeverShown(el) || tag === 'head') return [];
  const style = styleOf(el);
  const { display } = style;
  const rendered = isRendered(el);
  // A child can undo visibility:hidden, but nothing else that hides.
  if (!rendered && display !== 'contents' && !Element.prototype.checkVisibility.call(el)) return hiddenUploads(el);
  if (attrOf(el, 'aria-hidden')?.toLowerCase() === 'true') return outlineAriaHidden(el, context);
  const shown = rendered || (display === 'contents' && style.visibility === 'visible');
  if (tag === 'iframe' || tag === 'frame') return isVisible(el) ? [outlineNode('iframe', el)] : [];

  const written = shown ? roleOf(el) : '';
  const role = listHas(SILENT_ROLES, written) ? '' : written;
  const pointer = style.cursor === 'pointer';
  const isControl = listHas(CONTROL_ROLES, role);
  const pieces = outlineChildren(el, shown, { ...context, pointer, inControl: context.inControl || isControl });
  const clickable = shown && !isControl && invitesClicks(el, pointer, context, pieces);
  if (role) return outlineRole(el, role, pieces, clickable);
  if (shown && isEditingHost(el)) return [withContent(outlineNode('editable', el), joinPieces(pieces))];
  if (clickable) return [withContent(outlineNode('clickable', el), joinPieces(pieces))];
  if (namesShownControl(el)) return [null, ...pieces.filter((piece) => typeof piece !== 'string' && !piece?.inline)];
  return outlineGeneric(el, pieces, display === 'inline' || display === 'contents');
}

/** @param {Element} el @param {boolean} shown @param {OutlineContext} context */
function outlineChildren(el, shown, context) {
  const tag = tagOf(el);
  /** @type {OutlinePiece[]} */
  const pieces = [];
  if (listHas('audio canvas meter progress select textarea video', tag)) return pieces;
  const showsText = shown && !(el instanceof HTMLDetailsElement && !el.open);
  for (const child of drawnChildrenOf(el)) {
    if (child instanceof Element) for (const piece of outlineElement(child, context)) pieces.push(piece);
    else if (showsText && child instanceof Text) pieces.push(context.masked.get(child) ?? child.data);
  }
  return pieces;
}

/** A file input takes files even while hidden, and styled upload buttons hide theirs. @param {Element} el */
function hiddenUploads(el) {
  return el instanceof HTMLInputElement && el.type === 'file' ? [outlineNode('box', el)] : [];
}

/**
 * Roles do not reach under aria-hidden, yet getByText and the eye do.
 * @param {Element} el
 * @param {OutlineContext} context
 */
function outlineAriaHidden(el, context) {
  if (context.inControl || !isVisible(el)) return hiddenUploads(el);
  const text = el instanceof HTMLElement ? foldSpace(Reflect.get(HTMLElement.prototype, 'innerText', el)) : '';
  if (invitesClicks(el, styleOf(el).cursor === 'pointer', context, [text])) {
    return [outlineNode('clickable', el, { text })];
  }
  return /[\p{L}\p{N}]/u.test(text) ? [outlineNode('text', el, { text: clip(text, 100) })] : [];
}

/** @param {Element} el */
function isEditingHost(el) {
  return listHas('true plaintext-only', (attrOf(el, 'contenteditable') ?? 'false').toLowerCase() || 'true');
}

/** Whether el is a label whose words appear anyway, as its control's name. @param {Element} el */
function namesShownControl(el) {
  if (!(el instanceof HTMLLabelElement) || !el.control || isAriaHidden(el.control)) return false;
  return !matchesCSS(el.control, '[aria-label],[aria-labelledby]');
}

/**
 * Whether something that is no control by its role is meant to be clicked or dragged.
 * @param {Element} el
 * @param {boolean} pointer
 * @param {OutlineContext} context
 * @param {OutlinePiece[]} pieces
 */
function invitesClicks(el, pointer, context, pieces) {
  const tag = tagOf(el);
  if (tag === 'html' || tag === 'body') return false;
  if (el instanceof HTMLLabelElement && el.control) return isVisible(el) && !takesClicks(el.control);
  if (tag === 'summary' || matchesCSS(el, '[onclick],[ondblclick],[oncontextmenu],[draggable=true]')) return true;
  if (context.inControl) return false;
  const hinted = pointer && !context.pointer;
  const listens = context.listening.has(el);
  if (!(hinted || listens || Number(attrOf(el, 'tabindex') ?? -1) >= 0) || !isVisible(el)) return false;
  const nodes = joinPieces(pieces);
  // A wrapper around controls is those controls, and a listener above many things only delegates.
  if (hinted) return !nodes.length || !nodes.every(isControlNode);
  const role = roleOf(el);
  if (listens && (role === 'row' || role === 'listitem')) return true;
  return nodes.length < 5 && !nodes.some(holdsControl) && !listHas('list region table tabpanel', role);
}

/** A styled checkbox hides its input, and leaves the clicks to its label. @param {Element} control */
function takesClicks(control) {
  if (isAriaHidden(control) || (styleOf(control).pointerEvents === 'none' && !isDisabled(control))) return false;
  const { width, height } = control.getBoundingClientRect();
  return width > 1 && height > 1;
}

/** Turns flowing text into nodes. @param {OutlinePiece[]} pieces */
function joinPieces(pieces) {
  /** @type {OutlineNode[]} */
  const nodes = [];
  let run = '';
  /** @type {OutlineNode[]} */
  let parts = [];
  const endRun = () => {
    const text = run && maskSecrets(foldSpace(run));
    if (text) {
      // A part that is no longer in the masked text is a piece of a secret.
      let children = parts.filter((part) => part.text !== text && text.includes(part.text));
      // So many classes are colouring, as in a listing of code.
      if (children.length > 4) children = children.filter((part) => part.el && hasAuthoredHandle(part.el));
      const whole = parts.findLast((part) => part.text === text);
      nodes.push(outlineNode('text', whole?.el ?? null, { text, children }));
    }
    run = '';
    parts = [];
  };
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      run += piece;
    } else if (piece?.inline) {
      parts.push({ ...piece, inline: false });
    } else {
      endRun();
      if (piece) nodes.push(piece);
    }
  }
  endRun();
  return nodes.length > 1 ? nodes.filter((_, i) => !isEchoOfLabel(nodes, i)) : nodes;
}

/** Whether a text only repeats the name of a field beside it. @param {OutlineNode[]} nodes @param {number} i */
function isEchoOfLabel(nodes, i) {
  const { kind, text, el } = nodes[i];
  if (kind !== 'text' || (el && testIdOf(el))) return false;
  /** @param {string} words */
  const bare = (words) => words.replace(/[\s*]/g, '');
  const fields = 'checkbox combobox listbox radio radiogroup searchbox slider spinbutton switch textbox';
  return nodes.slice(Math.max(0, i - 3), i + 3).some((n) => listHas(fields, n.kind) && bare(n.name) === bare(text));
}

/** Puts a lone text on its parent's line. @param {OutlineNode} node @param {OutlineNode[]} children */
function withContent(node, children) {
  const [first] = children;
  if (children.length === 1 && first.kind === 'text' && !(first.el && hasAuthoredHandle(first.el))) {
    return { ...node, text: first.text, children: first.children };
  }
  return { ...node, children };
}

/** @param {Element} el @param {OutlinePiece[]} pieces @param {boolean} inline @returns {OutlinePiece[]} */
function outlineGeneric(el, pieces, inline) {
  const authored = hasAuthoredHandle(el);
  if (inline && pieces.length && pieces.every((piece) => typeof piece === 'string' || piece?.inline)) {
    const classed = stableClassesOf(el).length > 0;
    if (!authored && !classed && !listHas('b code del ins mark strong time', tagOf(el))) return pieces;
    const text = maskSecrets(foldSpace(pieces.filter((piece) => typeof piece === 'string').join('')));
    const worthALine = text && (authored || (text.length <= 40 && (classed || /\p{N}/u.test(text))));
    return worthALine ? [...pieces, outlineNode('text', el, { text, inline: true })] : pieces;
  }
  const drawn = listHas('audio canvas video', tagOf(el)) || matchesCSS(el, '[title],[aria-label]');
  if (inline && !authored && !drawn && !tagOf(el).includes('-')) return pieces;

  const children = joinPieces(pieces);
  const [first] = children;
  if (children.length === 1 && first.kind === 'text' && !(authored && first.el && hasAuthoredHandle(first.el))) {
    if (!first.el || authored || (!hasAuthoredHandle(first.el) && !stableClassesOf(first.el).length)) first.el = el;
    return children;
  }
  if (!children.length) return [(authored || drawn) && isVisible(el) ? outlineNode('box', el) : null];
  if (testIdOf(el) || isScrollable(el) || (authored && (children.length > 1 || first.kind === 'text'))) {
    return [outlineNode('box', el, { children })];
  }
  if (children.length > 1 && isCard(el, children)) return [outlineNode('box', classedCore(el), { children })];
  return [null, ...children, null];
}

/** A card often sits alone in a cell of the layout, and its own class is the better handle. @param {Element} el */
function classedCore(el) {
  for (let inner = [el]; inner.length === 1; inner = childElementsOf(inner[0])) {
    if (stableClassesOf(inner[0]).length) return inner[0];
  }
  return el;
}

/** Whether el is one of several like blocks, which have to stay apart to be told apart. @param {Element} el @param {OutlineNode[]} children */
function isCard(el, children) {
  const parent = parentOf(el);
  if (!parent || (oncePerPass(childrenByShape, parent).get(shapeOf(el))?.length ?? 0) < 2) return false;
  if (stableClassesOf(el).length) return true;
  return children.some(isControlNode) && children.some((child) => !isControlNode(child));
}

/** @param {Element} parent */
function childrenByShape(parent) {
  const shadow = shadowOf(parent);
  return Map.groupBy([...childElementsOf(parent), ...(shadow ? childElementsOf(shadow) : [])], shapeOf);
}

/** @param {Element} el */
function isScrollable(el) {
  if (!listHas('auto scroll', styleOf(el).overflowY) || listHas('html body textarea select', tagOf(el))) return false;
  return el.scrollHeight > el.clientHeight + 1;
}

/** @param {Element} el @param {string} role @param {OutlinePiece[]} pieces @param {boolean} clickable @returns {OutlinePiece[]} */
function outlineRole(el, role, pieces, clickable) {
  let children = joinPieces(pieces);
  const tabular = role === 'row' || listHas(CELL_ROLES, role);
  // The name of a row or cell only repeats its content, unless an attribute sets it.
  const computed = tabular && !matchesCSS(el, '[aria-label],[aria-labelledby]') ? '' : oncePerPass(nameIfShown, el);
  const name = onlyGlyphs(computed) ? '' : computed;
  const node = outlineNode(role, el, { name, clickable });
  if (role === 'row' && children.length && children.every((cell) => listHas(CELL_ROLES, cell.kind))) {
    return [outlineRow(node, children)];
  }
  if (name && name.length <= NAME_LIMIT) children = withoutEchoes(children, maskSecrets(name).replaceAll(' ', ''));
  if (role === 'img' && !name && el instanceof SVGElement && !clickable) return children;
  const speaksWhenEmpty = tabular || listHas(CONTROL_ROLES, role) || !listHas('group list listitem paragraph', role);
  return children.length || name || clickable || speaksWhenEmpty ? [withContent(node, children)] : [null];
}

/** Drops what only repeats a part of the name above it. @param {OutlineNode[]} nodes @param {string} name without spaces @returns {OutlineNode[]} */
function withoutEchoes(nodes, name) {
  return nodes.flatMap((node) => {
    const says = (node.name + node.text).replaceAll(' ', '');
    const plain = listHas('caption img paragraph text', node.kind) && !node.clickable;
    const handled = node.el && hasAuthoredHandle(node.el) && says !== name && node.kind !== 'img';
    return plain && !handled && name.includes(says) ? withoutEchoes(node.children, name) : node;
  });
}

/** A row is one line of its cells' texts, above those things in it that have more to tell. @param {OutlineNode} row @param {OutlineNode[]} cells */
function outlineRow(row, cells) {
  /** @param {OutlineNode} node @returns {string} */
  const wordsOf = (node) => {
    const own = node.text || (listHas('checkbox combobox radio searchbox textbox', node.kind) ? '' : node.name);
    return own || node.children.map(wordsOf).filter(Boolean).join(' ');
  };
  /** @param {OutlineNode} node @returns {OutlineNode[]} */
  const notable = (node) => {
    const plain = listHas(CELL_ROLES, node.kind) || node.kind === 'text' || node.kind === 'paragraph';
    const stated = node.el && (hasAuthoredHandle(node.el) || matchesCSS(node.el, '[aria-sort],[aria-selected=true]'));
    return plain && !stated && !node.clickable && !node.name ? node.children.flatMap(notable) : [node];
  };
  return { ...row, cells: cells.map((cell) => ({ ...cell, text: wordsOf(cell) })), children: cells.flatMap(notable) };
}
