// Accessible names and descriptions, after accname 1.2 and HTML-AAM.

/**
 * Where one computation of a name stands.
 * @typedef {object} NameWalk
 * @property {Element} target the element being named
 * @property {Set<Element>} seen each element adds its text only once, which also ends cycles
 * @property {boolean} hiddenToo
 * @property {'content' | 'label' | 'caption' | 'reference'} via how the walk came here
 * @property {boolean} referenced whether it has followed aria-labelledby, which does not chain
 */

const UNNAMEABLE_ROLES = `caption code definition deletion emphasis generic insertion mark paragraph presentation
  strong subscript superscript term time`;

const CONTENT_NAMED_ROLES = `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`;

/** Roles that take no name from their content, yet lend it to an ancestor that does. */
const CONTENT_LENDING_ROLES = `caption code contentinfo definition deletion emphasis insertion list listitem mark none
  paragraph presentation region rowgroup strong subscript superscript table term time`;

/**
 * The accessible name of el, with its white space folded. A hidden element has none.
 * @param {Element} el
 * @param {boolean} [hiddenToo] name it as if nothing were hidden
 */
function nameOf(el, hiddenToo = false) {
  return inOnePass(() => (hiddenToo || !isAriaHidden(el) ? nameIfShown(el, hiddenToo) : ''));
}

/** The name, without the cost of asking whether el itself is hidden. @param {Element} el @param {boolean} [hiddenToo] */
function nameIfShown(el, hiddenToo = false) {
  if (listHas(UNNAMEABLE_ROLES, roleOf(el))) return '';
  return foldSpace(spokenText(el, startNameWalk(el, hiddenToo)));
}

/** @param {Element} target @param {boolean} hiddenToo @returns {NameWalk} */
function startNameWalk(target, hiddenToo) {
  return { target, seen: new Set(), hiddenToo, via: 'content', referenced: false };
}

/** The accessible description of el. @param {Element} el @param {boolean} [hiddenToo] */
function descriptionOf(el, hiddenToo = false) {
  if (attrOf(el, 'aria-describedby') === null) {
    return foldSpace(attrOf(el, 'aria-description') ?? attrOf(el, 'title') ?? '');
  }
  const texts = referencedBy(el, 'aria-describedby').map((source) =>
    spokenTextOfSources([source], startNameWalk(el, hiddenToo), 'caption'),
  );
  return foldSpace(texts.join(' '));
}

/**
 * The text of labels, captions or references. One that is hidden still counts, with all that it holds.
 * @param {Element[]} sources
 * @param {NameWalk} walk
 * @param {NameWalk['via']} via
 */
function spokenTextOfSources(sources, walk, via) {
  const referenced = via === 'reference';
  return sources
    .map((el) => spokenText(el, { ...walk, via, referenced, hiddenToo: walk.hiddenToo || isAriaHidden(el) }))
    .filter(Boolean)
    .join(' ');
}

/**
 * The text alternative of el: the first source, in accname's order, that says something.
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function spokenText(el, walk) {
  if (walk.seen.has(el) || isNeverShown(el)) return '';
  const isTarget = el === walk.target && walk.via === 'content';
  if (!isTarget && !walk.hiddenToo && isAriaHidden(el)) return '';

  const references = referencedBy(el, 'aria-labelledby');
  if (references.length && !walk.referenced) {
    const text = spokenTextOfSources(references, walk, 'reference');
    // In Playwright, several references settle the name even if all are empty.
    if (text || references.length > 1) return text;
  }
  walk.seen.add(el);

  const role = roleOf(el);
  if (!isTarget && !references.includes(el)) {
    const value = embeddedValue(el, role, walk);
    if (value !== null) return value;
  }
  const label = attrOf(el, 'aria-label');
  if (label?.trim()) return label;

  const native = isPresentational(role) ? null : nativeName(el, walk, references.length > 0);
  if (native !== null) return native;

  const fromContent =
    walk.via !== 'content' ||
    listHas(CONTENT_NAMED_ROLES, role) ||
    (!isTarget && (!role || listHas(CONTENT_LENDING_ROLES, role))) ||
    (tagOf(el) === 'summary' && !isPresentational(role));
  if (fromContent) {
    const text = spokenContent(el, walk);
    // Inside a name, bare white space still separates words.
    if (isTarget ? text.trim() : text) return text;
  }
  return isPresentational(role) && tagOf(el) !== 'iframe' ? '' : filledAttr(el, 'title') || '';
}

/** An attribute that holds more than white space, else null. @param {Element} el @param {string} name */
function filledAttr(el, name) {
  const value = attrOf(el, name);
  return value?.trim() ? value : null;
}

/**
 * What a control says inside the name of something else: its value. Null for other elements.
 * @param {Element} el
 * @param {string} role
 * @param {NameWalk} walk
 */
function embeddedValue(el, role, walk) {
  // Names reach prompts and logs, where a password must never appear.
  if (isPasswordField(el)) return '';
  const isField = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;
  switch (role) {
    case 'textbox':
    case 'searchbox':
      return isField ? el.value : (nativeDOM.textContent.call(el) ?? '');
    case 'combobox':
    case 'listbox': {
      const chosen = chosenOptions(el, role);
      if (!chosen.length && isField) return el.value;
      return chosen.map((option) => spokenText(option, walk)).join(' ');
    }
    case 'meter':
    case 'progressbar':
    case 'scrollbar':
    case 'slider':
    case 'spinbutton':
      return attrOf(el, 'aria-valuetext') ?? attrOf(el, 'aria-valuenow') ?? attrOf(el, 'value') ?? '';
    case 'menu':
      return '';
    default:
      return null;
  }
}

/** @param {Element} el @param {string} role @returns {Element[]} */
function chosenOptions(el, role) {
  if (el instanceof HTMLSelectElement) {
    return el.selectedOptions.length || !el.options.length ? [...el.selectedOptions] : [el.options[0]];
  }
  /** @param {Element} owner @param {string} css */
  const owned = (owner, css) => [
    ...selectCSS(owner, css),
    ...referencedBy(owner, 'aria-owns').flatMap((other) => [other, ...selectCSS(other, css)]),
  ];
  const list = role === 'listbox' ? el : owned(el, '[role],select').find((child) => roleOf(child) === 'listbox');
  if (!list) return [];
  return owned(list, '[aria-selected=true]').filter((o) => roleOf(o) === 'option' && ariaState(o, 'selected'));
}

/**
 * The name that HTML or SVG itself gives el; null sends the search on to its content.
 * @param {Element} el
 * @param {NameWalk} walk
 * @param {boolean} hasReferences whether aria-labelledby has taken the place of labels
 * @returns {string | null}
 */
function nativeName(el, walk, hasReferences) {
  /** @param {string} tag */
  const caption = (tag) => {
    const child = childElementsOf(el).find((c) => tagOf(c) === tag);
    return child ? spokenTextOfSources([child], walk, 'caption') : null;
  };
  switch (tagOf(el)) {
    case 'input':
      return el instanceof HTMLInputElement ? inputName(el, walk, hasReferences) : null;
    case 'textarea':
      return hasReferences
        ? null
        : (textOfLabels(el, walk) ?? (attrOf(el, 'title') || attrOf(el, 'placeholder') || ''));
    case 'meter':
    case 'output':
    case 'progress':
    case 'select':
      return hasReferences ? null : (textOfLabels(el, walk) ?? attrOf(el, 'title') ?? '');
    case 'button':
      return hasReferences ? null : textOfLabels(el, walk);
    case 'fieldset':
      return hasReferences ? null : (caption('legend') ?? attrOf(el, 'title') ?? '');
    case 'figure':
      return hasReferences ? null : (caption('figcaption') ?? attrOf(el, 'title') ?? '');
    case 'table':
      return caption('caption') ?? (attrOf(el, 'summary') || null);
    case 'option':
      return filledAttr(el, 'label');
    case 'area':
    case 'img':
      return filledAttr(el, 'alt') ?? attrOf(el, 'title') ?? '';
  }
  if (!(el instanceof SVGElement)) return null;
  return caption('title') ?? (tagOf(el) === 'a' ? filledAttr(el, 'xlink:title') : null);
}

/** @param {Element} el @param {NameWalk} walk */
function textOfLabels(el, walk) {
  const labels = walk.referenced && el === walk.target && tagOf(el) === 'button' ? [] : labelsOf(el);
  return labels.length ? spokenTextOfSources(labels, walk, 'label') : null;
}

/** @param {HTMLInputElement} input @param {NameWalk} walk @param {boolean} hasReferences */
function inputName(input, walk, hasReferences) {
  const title = attrOf(input, 'title') ?? '';
  const labelled = () => (walk.referenced ? null : textOfLabels(input, walk));
  switch (input.type) {
    case 'button':
      return filledAttr(input, 'value') ?? title;
    case 'submit':
      return filledAttr(input, 'value') ?? 'Submit';
    case 'reset':
      return filledAttr(input, 'value') ?? 'Reset';
    case 'file':
      return labelled() ?? 'Choose File';
    case 'image':
      return labelled() ?? filledAttr(input, 'alt') ?? filledAttr(input, 'title') ?? 'Submit';
  }
  if (hasReferences) return null;
  const takesPlaceholder = listHas('email number password search tel text url', input.type);
  return textOfLabels(input, walk) ?? (title || (takesPlaceholder && attrOf(input, 'placeholder')) || '');
}

/** @param {Element} el @param {NameWalk} walk */
function spokenContent(el, walk) {
  const styled = mayHaveStyledText(el);
  const replacement = styled && styledText(el, '');
  if (replacement) return replacement;
  const showsText = walk.hiddenToo || !(el instanceof HTMLDetailsElement) || el.open;
  let text = '';
  for (const child of [...drawnChildrenOf(el), ...referencedBy(el, 'aria-owns')]) {
    if (child instanceof Text) {
      if (showsText) text += child.data;
    } else if (child instanceof Element) {
      const said = spokenText(child, walk);
      text += styleOf(child).display === 'inline' && tagOf(child) !== 'br' ? said : ` ${said} `;
    }
  }
  return styled ? styledText(el, '::before') + text + styledText(el, '::after') : text;
}
