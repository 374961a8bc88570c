// The page model as a tree of the things that a person would tell apart. The snapshot and nodes.js are made from it.

/**
 * @typedef {object} OutlineNode
 * @property {string} kind an ARIA role, or one of text, icon, clickable, editable, iframe and box
 * @property {Element | null} el null for text that is only a part of its element
 * @property {string} name
 * @property {string} text what it says, when that is not its name
 * @property {OutlineNode[]} children of a row, those that are not on its line
 * @property {OutlineNode[]} [cells] of a row that is written on one line
 * @property {RowSlot[]} [slots] the columns of that line
 * @property {boolean} [control] a person can work it
 * @property {boolean} [clickable] it invites clicks, though its role is not that of a control
 * @property {boolean} [floats] it lies over the page, and has no role that says so
 * @property {string} [color] set where nothing else tells it from its siblings
 * @property {string} [at] its position, set where the order of the lines does not tell it
 * @property {boolean} [inline] a part of a text that is still being gathered
 * @property {boolean} [repeats] a part of its parent's text, listed again in case it needs a locator of its own
 */

/** Text that still flows together, a finished node, or null for a line break. @typedef {string | OutlineNode | null} OutlinePiece */

/**
 * @typedef {object} OutlineContext
 * @property {WeakSet<Element>} listening the elements that have a click listener
 * @property {boolean} pointer whether the parent shows a pointing hand, which children inherit
 * @property {boolean} inControl
 * @property {boolean} faint whether the parent is listed though it is transparent
 * @property {Map<Text, string>} masked what to show in place of the parts of a secret
 * @property {{last?: {node: Text, box?: Area}, laterBoxes: Set<Element>}} passed the last text, and the rest of each row of boxes
 */

/** Roles that add nothing that a locator would use. */
const SILENT_ROLES = `code deletion document emphasis generic insertion mark none presentation rowgroup strong subscript
  superscript time`;

/** @param {string} kind @param {Element | null} el @param {Partial<OutlineNode>} [rest] @returns {OutlineNode} */
function outlineNode(kind, el, rest) {
  return { kind, el, name: '', text: '', children: [], control: listHas('clickable editable iframe', kind), ...rest };
}

/** @param {OutlineNode} node @returns {boolean} */
function holdsControl(node) {
  return node.control || (node.cells ?? node.children).some(holdsControl);
}

/** @param {Map<Text, string>} masked @returns {OutlineContext} */
function outlineContext(masked) {
  return { listening: notedListeners(), pointer: false, inControl: false, faint: false, masked, passed: { laterBoxes: new Set() } };
}

function outlineDocument() {
  const context = outlineContext(maskSpreadSecrets());
  return joinPieces(childElementsOf(document).flatMap((el) => outlineElement(el, context)));
}

/** @param {Element} el @param {OutlineContext} context @returns {OutlinePiece[]} */
function outlineElement(el, context) {
  const tag = tagOf(el);
  if (tag === 'br') return [null];
  if (isNeverShown(el) || tag === 'head' || context.passed.laterBoxes.has(el)) return [];
  if (!isDrawn(el)) return hiddenUploads(el);
  const { display, cursor } = styleOf(el);
  const pointer = cursor === 'pointer';
  const faint = !countsAsShown(el, el) && showsOnDemand(el, context.faint, pointer && !context.pointer);
  const listed = faint || countsAsShown(el, el) || isDrawnByItsFace(el);
  if (attrOf(el, 'aria-hidden')?.toLowerCase() === 'true') return listed && !context.inControl ? outlineAriaHidden(el, context) : hiddenUploads(el);
  if (tag === 'iframe' || tag === 'frame') return listed ? [outlineNode('iframe', el)] : [];
  if (!listed && tag === 'input') return hiddenUploads(el);

  const written = listed ? roleOf(el) : '';
  const role = listHas(SILENT_ROLES, written) ? '' : written;
  const control = !!role && matchesCSS(el, CONTROLS);
  if (control) for (const box of boxesOfOneField(el)?.slice(1) ?? []) context.passed.laterBoxes.add(box);
  const pieces = outlineChildren(el, { ...context, pointer, faint, inControl: context.inControl || control });
  const clickable = listed && !control && invitesClicks(el, pointer, context, pieces);
  if (role) return outlineRole(outlineNode(role, el, { control, clickable }), el, pieces);
  if (listed && isEditingHost(el)) return [withContent(outlineNode('editable', el), joinPieces(pieces))];
  if (clickable) return outlineClickable(el, pieces);
  if (listed && isLigature(el)) return context.inControl ? [] : [outlineNode('icon', el, { name: iconNameOf(el) })];
  if (namesShownControl(el)) return [null, ...pieces.filter((piece) => typeof piece !== 'string' && !piece?.inline)];
  return outlineGeneric(el, pieces, display === 'inline' || display === 'contents');
}

/**
 * Whether el is only transparent for now: a control that the pointer brings out, or a section that scrolling does.
 * @param {Element} el
 * @param {boolean} inSuch whether el's parent is already such an element
 * @param {boolean} pointer whether the pointing hand begins at el
 */
function showsOnDemand(el, inSuch, pointer) {
  if (!isRendered(el) || !isTransparent(el)) return false;
  if (areaSize(areaOverlap(Element.prototype.getBoundingClientRect.call(el), oncePerPass(windowOfBox, el))) <= 1) return false;
  return inSuch || awaitsScrolling(el) || ((pointer || matchesCSS(el, CONTROLS)) && styleOf(el).pointerEvents !== 'none');
}

/** An editor or a dropdown may hide its field, and draw it by other means. @param {Element} el */
function isDrawnByItsFace(el) {
  return matchesCSS(el, 'input, select, textarea') && isVisible(el) && isShown(widgetFace(el));
}

/** @param {Element} el @param {OutlineContext} context */
function outlineChildren(el, context) {
  /** @type {OutlinePiece[]} */
  const pieces = [];
  if (listHas('audio canvas meter progress select textarea video', tagOf(el)) || isLigature(el)) return pieces;
  for (const child of drawnChildrenOf(el)) {
    if (child instanceof Element) for (const piece of outlineElement(child, context)) pieces.push(piece);
    else if (child instanceof Text) pieces.push(outlineText(child, el, context));
  }
  return pieces;
}

/** A text as it is read, in the case of the markup, which getByText goes by. @param {Text} node @param {Element} el @param {OutlineContext} context */
function outlineText(node, el, { masked, faint, passed }) {
  if (!/\S/.test(node.data)) return node.data;
  const boxes = shownBoxesOf(node, el);
  if (!boxes.length && !faint && !countsAsShown(node, el)) return /\s/.test(node.data) ? ' ' : '';
  const { last } = passed;
  passed.last = { node, box: boxes.at(-1) };
  const touches = last && /\S$/.test(last.node.data) && /^\S/.test(node.data) && nativeDOM.nextSibling.call(last.node) !== node;
  const seam = touches && last.box && boxes.length ? seamBetween(last.node.data.slice(-1), node.data[0], gapBetween(last.box, boxes[0]) > 1) : '';
  return plainText(seam) + (masked.get(node) ?? node.data);
}

/** A file input takes files even while hidden, and styled upload buttons hide theirs. @param {Element} el */
function hiddenUploads(el) {
  return el instanceof HTMLInputElement && el.type === 'file' ? [outlineNode('box', el)] : [];
}

/**
 * Outlines an aria-hidden element. getByRole skips it, but getByText finds it and a person sees it.
 * @param {Element} el
 * @param {OutlineContext} context
 */
function outlineAriaHidden(el, context) {
  const text = foldSpace(textAsRead(el));
  if (invitesClicks(el, styleOf(el).cursor === 'pointer', context, [text])) {
    return [outlineNode('clickable', el, { text })];
  }
  if (/[\p{L}\p{N}]/u.test(text)) return [outlineNode('text', el, { text: clip(text, 100) })];
  return iconNameOf(el) ? [outlineNode('icon', el, { name: iconNameOf(el) })] : hiddenUploads(el);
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
  const nodes = joinPieces(pieces).filter(({ kind }) => kind !== 'icon');
  // An empty part of a label only does what the label does, so it is not listed.
  if (!nodes.length && closestDrawn(el, 'label') && !iconOf(el)) return false;
  // A wrapper around controls is those controls, and a listener above many things only delegates.
  if (hinted) return !nodes.length || !nodes.every((node) => node.control);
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

/** @param {Element} el @param {OutlinePiece[]} pieces */
function outlineClickable(el, pieces) {
  const children = joinPieces(pieces).filter(({ kind }) => kind !== 'icon');
  // A clickable wrapper around a dropdown is listed as just the dropdown.
  const isFrame = children.some(({ kind }) => kind === 'combobox') && (children.length === 1 || closestDrawn(el, 'label'));
  return isFrame ? children : [withContent(outlineNode('clickable', el), children)];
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
      children = children.filter((part, i) => children[i + 1]?.text !== part.text || (part.el && hasAuthoredHandle(part.el)));
      // More than four classed parts are probably syntax colouring, so keep only those with an id or a test id.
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
      parts.push({ ...piece, inline: false, repeats: true });
    } else {
      endRun();
      if (piece) nodes.push(piece);
    }
  }
  endRun();
  return nodes.length > 1 ? nodes.filter((_, i) => !isEchoOfLabel(nodes, i)) : nodes;
}

/** Whether a text only repeats the name or the choice of a field beside it. @param {OutlineNode[]} nodes @param {number} i */
function isEchoOfLabel(nodes, i) {
  const { kind, text, el } = nodes[i];
  if (kind !== 'text' || (el && testIdOf(el))) return false;
  /** @param {string} words */
  const bare = (words) => words.replace(/[\s*]/g, '');
  /** @param {OutlineNode} field */
  const repeats = (field) => bare(field.name) === bare(text) || (field.kind === 'combobox' && tagOf(/** @type {Element} */ (field.el)) === 'input' && valueOfNode(field) === text);
  const isField = (/** @type {OutlineNode} */ node) => listHas('listbox radiogroup', node.kind) || (node.control && !!node.el && matchesCSS(node.el, FIELDS));
  return nodes.slice(Math.max(0, i - 3), i + 3).some((node) => isField(node) && repeats(node));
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
  if (!first && (authored || drawn) && isShown(el) && isVisible(el)) return [outlineNode('box', el)];
  if (!first) return styleOf(el).position === 'absolute' ? [] : [null];
  if (styleOf(el).position === 'fixed' && layerOf(el) === el && !children.some((child) => child.floats || (child.el && matchesCSS(child.el, POPUPS)))) {
    return [outlineNode('box', el, { children, floats: true })];
  }
  if (children.length === 1 && first.kind === 'text' && !(authored && first.el && hasAuthoredHandle(first.el))) {
    if (!first.el || authored || (!hasAuthoredHandle(first.el) && !stableClassesOf(first.el).length)) first.el = el;
    return children;
  }
  // An element that holds only other boxes, and perhaps their title, needs no box of its own.
  const onlyWraps = children.every(({ kind }, i) => kind === 'box' || (i === 0 && children.length === 2 && authored && kind === 'clickable'));
  const isNamed = authored && (children.length > 1 || first.kind === 'text') && !onlyWraps;
  if (testIdOf(el) || isScrollable(el) || isNamed) return [outlineNode('box', el, { children })];
  if (children.length > 1 && !onlyWraps && isItem(el)) return [outlineNode('box', classedCore(el), { children })];
  return [null, ...children, null];
}

/** The outermost element with a stable class, going down from el through only children: a card in a bare grid cell. @param {Element} el */
function classedCore(el) {
  for (let inner = [el]; inner.length === 1; inner = childElementsOf(inner[0])) {
    if (stableClassesOf(inner[0]).length) return inner[0];
  }
  return el;
}

/** @param {OutlineNode} node @param {Element} el @param {OutlinePiece[]} pieces @returns {OutlinePiece[]} */
function outlineRole(node, el, pieces) {
  const { kind: role, control, clickable } = node;
  let children = joinPieces(pieces);
  const isCell = (/** @type {OutlineNode} */ each) => listHas('cell columnheader gridcell rowheader', each.kind);
  const tabular = role === 'row' || isCell(node);
  // The name of a row or cell only repeats its content, unless an attribute sets it.
  const computed = tabular && !matchesCSS(el, '[aria-label],[aria-labelledby]') ? '' : oncePerPass(nameIfShown, el);
  const name = (node.name = onlyGlyphs(computed) ? '' : computed);
  if (role === 'row' && children.length && children.every(isCell)) return [outlineRow(node, children)];
  // An icon beside words only adorns them.
  if (name || (tabular && children.some(({ text }) => text))) children = children.filter(({ kind }) => kind !== 'icon');
  if (name && name.length <= NAME_LIMIT && !tabular) children = withoutEchoes(children, maskSecrets(name).replaceAll(' ', ''));
  if (role === 'img' && !name && (el instanceof SVGElement || isLigature(el)) && !clickable) return children;
  const speaksWhenEmpty = tabular || control || !listHas('group list listitem paragraph', role);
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
