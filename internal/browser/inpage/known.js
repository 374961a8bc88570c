// Checks, just before a replayed input, that the element still has the name that was saved for it.
// inspect/target.js has the rest of the saved description (the "fingerprint").

/** @param {Element} found @param {{name: string, field: string}} known */
function targetIsKnown(found, { name, field }) {
  const el = targetControl(found) ?? found;
  return (!name || new RegExp(name, 'i').test(targetName(el))) && (!field || new RegExp(field, 'i').test(targetField(el)));
}

/** The control that el is a part of, or labels. @param {Element} el */
function targetControl(el) {
  for (let at = /** @type {Element | null | undefined} */ (el); at; at = pointParent(at)) {
    if (matchesCSS(at, CONTROLS)) return at;
    if (at instanceof HTMLLabelElement && at.control) return at.control;
  }
  return null;
}

/** @param {Element} el */
function targetName(el) {
  return oncePerPass(targetReadName, el);
}

/** What a person would call el, also where the page has given it no name. @param {Element} el */
function targetReadName(el) {
  let name = nameIfShown(el, !isVisible(el)) || attrOf(el, 'aria-placeholder') || '';
  if (!name && matchesCSS(el, FIELDS)) {
    const before = nativeDOM.previousElement.call(el);
    if (before && !matchesCSS(before, CONTROLS) && !selectCSS(before, CONTROLS).length) name = fullText(before);
  } else if (!name) {
    name = fullText(el);
  }
  return onlyGlyphs(name) ? '' : clip(foldSpace(name), 60);
}

/** The name under which a form sends el, and the value if that is fixed: `size=large`. @param {Element} el */
function targetField(el) {
  const name = attrOf(el, 'name') ?? '';
  const value = matchesCSS(el, 'button,[type=radio],[type=checkbox]') && attrOf(el, 'value');
  return name && value ? `${name}=${value}` : name;
}
