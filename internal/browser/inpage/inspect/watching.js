// What is gathered while an action's answer is watched: its busy signs, and stills of the page.

const WATCHING_BUSY = /(?:^|[-_])(busy|loading|loader|spinner|spinning|skeleton|running|submitting|htmx-request)(?:$|[-_])/i;
/** The styles by which a still looks as the page did, without its style sheets. */
const STILL_STYLES = `display visibility opacity position left top width height box-sizing flex-direction flex-wrap float overflow
  color background-color font-size font-weight text-transform text-decoration-line white-space cursor`.split(/\s+/);
/** A page with more elements gets no stills. */
const STILL_MOST = 8000;

/**
 * @typedef {object} StillElement
 * @property {string} tag
 * @property {string | null} [space] Its namespace, unless that is HTML's.
 * @property {[string, string][]} attributes
 * @property {number} style An index into the still's styles.
 * @property {(StillElement | string)[]} children
 * @property {(StillElement | string)[]} [shadow]
 * @property {Record<string, unknown>} [state] What a field holds.
 */

const watching = {
  /** @type {MutationObserver | undefined} */
  observer: undefined,
  changed: true,
  /** @type {Set<string>} The signs that have come since the last look. */
  signs: new Set(),
  /** Tells one state of the page from another. */
  state: '',
};

/** @param {Element} el */
function signsOf(el) {
  const signs = [];
  if (attrOf(el, 'role') === 'progressbar') signs.push(attrOf(el, 'aria-valuenow') === null ? '[role=progressbar]:not([aria-valuenow])' : '[role=progressbar]');
  if (tagOf(el) === 'progress') signs.push('progress');
  for (const { name, value } of nativeDOM.attributes.call(el)) {
    if (name === 'class') {
      for (const each of value.split(/\s+/)) {
        const word = WATCHING_BUSY.exec(each)?.[1];
        if (word && /^[a-z][\w-]*$/i.test(each)) signs.push(/\d/.test(each) ? `[class*=${word}]` : `.${each}`);
      }
    } else if (/^(aria|data)-[a-z-]+$/.test(name) && /^([a-z][a-z_-]{0,30})?$/i.test(value) && WATCHING_BUSY.test(`${name}-${value.replace(/(?=[A-Z])/g, '-')}`) && !/^(false|not)/.test(value)) {
      signs.push(value ? `[${name}=${value}]` : `[${name}]`);
    }
  }
  return signs.concat(ownTextRuns(el).flatMap((run) => (signWordOf(run) ? `"${signWordOf(run)}"` : [])));
}

/** @param {MutationRecord[]} records */
function watchingNote(records) {
  watching.changed = true;
  // A sign may come and go between two looks.
  for (const { target, addedNodes } of records.slice(0, 500)) {
    for (const node of [target, ...[...addedNodes].slice(0, 20)]) {
      const el = node instanceof Element ? node : parentOf(node);
      const signs = el?.isConnected ? signsOf(el) : [];
      if (el && signs.length > 0 && isRendered(el)) for (const sign of signs) watching.signs.add(sign);
    }
  }
}

/** Returns the runs of text that show, the busy signs, and how many elements there are. */
function watchingSurvey() {
  const found = { texts: /** @type {string[]} */ ([]), signs: /** @type {Set<string>} */ (new Set()), elements: 0, disabled: 0 };
  /** @param {Element} el */
  const visit = (el) => {
    found.elements++;
    if (holdsNoText(el)) return;
    if (isRendered(el)) {
      for (const run of ownTextRuns(el)) if (run.trim()) found.texts.push(foldSpace(run));
      for (const sign of signsOf(el)) if (isVisible(el)) found.signs.add(sign);
      if (attrOf(el, 'disabled') !== null) found.disabled++;
    } else if (getComputedStyle(el).display === 'none') {
      return;
    }
    childElementsOf(el).forEach(visit);
    const shadow = shadowOf(el);
    if (shadow) childElementsOf(shadow).forEach(visit);
  };
  if (document.documentElement) visit(document.documentElement);
  return found;
}

/**
 * Looks at the page. It returns nothing if the page is as it was at the last look.
 * @param {boolean} anyway
 * @param {boolean} withStill
 */
function watchingLook(anyway, withStill) {
  watching.observer ??= new MutationObserver(watchingNote);
  watching.observer.observe(document, WATCH_EVERYTHING);
  // Changes inside shadow roots are not observed.
  if (!anyway && !watching.changed && !inOnePass(usesShadows)) return null;
  watching.changed = false;
  const { texts, signs, elements, disabled } = watchingSurvey();
  const state = JSON.stringify([texts, [...signs], disabled]);
  const came = [...watching.signs];
  watching.signs.clear();
  if (!anyway && state === watching.state && came.length === 0) return null;
  const same = state === watching.state && !anyway;
  watching.state = state;
  return { texts, signs: [...signs], came, same, still: same || !withStill || elements > STILL_MOST || !document.body ? '' : JSON.stringify(takeStill()) };
}

/** Returns a copy of the page that needs none of its scripts, style sheets or files. Frames are left empty. */
function takeStill() {
  /** @type {Map<string, number>} */
  const styles = new Map();
  /** @param {Node} parent @param {boolean} hidden @returns {(StillElement | string)[]} */
  const childrenOf = (parent, hidden) =>
    childNodesOf(parent).flatMap((node) => (node instanceof Text ? [node.data] : node instanceof Element && !matchesCSS(node, 'script, style, link, meta, base, noscript') ? [copy(node, hidden)] : /** @type {(StillElement | string)[]} */ ([])));
  /** @param {Element} el @param {boolean} hidden @returns {StillElement} */
  const copy = (el, hidden) => {
    const computed = getComputedStyle(el);
    const css = hidden ? '' : STILL_STYLES.map((name) => `${name}:${computed.getPropertyValue(name)}`).join(';');
    if (!styles.has(css)) styles.set(css, styles.size);
    const fetches = (/** @type {string} */ name) => /^(on|src|style$|poster$|data$|background$|xlink)/.test(name) || (name === 'href' && tagOf(el) !== 'a');
    const shadow = shadowOf(el);
    hidden ||= computed.display === 'none';
    return {
      tag: tagOf(el),
      space: el instanceof HTMLElement ? undefined : el.namespaceURI,
      attributes: [...nativeDOM.attributes.call(el)].filter(({ name }) => !fetches(name)).map(({ name, value }) => [name, value]),
      style: styles.get(css) ?? 0,
      children: childrenOf(el, hidden),
      shadow: shadow ? childrenOf(shadow, hidden) : undefined,
      state: stillStateOf(el),
    };
  };
  return { title: document.title, body: copy(document.body, false), styles: [...styles.keys()] };
}

/** @param {Element} el */
function stillStateOf(el) {
  if (el instanceof HTMLOptionElement) return { selected: el.selected };
  if (el instanceof HTMLTextAreaElement) return { value: el.value };
  return el instanceof HTMLInputElement && el.type !== 'file' ? { value: el.value, checked: el.checked } : undefined;
}

/** Makes this blank page show a still. @param {string} json */
function showStill(json) {
  const { title, body, styles } = /** @type {ReturnType<typeof takeStill>} */ (JSON.parse(json));
  /** @param {StillElement | string} node @returns {Node} */
  const build = (node) => {
    if (typeof node === 'string') return document.createTextNode(node);
    const el = /** @type {HTMLElement} */ (document.createElementNS(node.space ?? 'http://www.w3.org/1999/xhtml', /^[a-z][\w-]*$/i.test(node.tag) ? node.tag : 'span'));
    for (const [name, value] of node.attributes) if (/^[a-z_][\w:.-]*$/i.test(name)) Element.prototype.setAttribute.call(el, name, value);
    if (el.style) el.style.cssText = styles[node.style];
    if (node.shadow) el.attachShadow({ mode: 'open' }).append(...node.shadow.map(build));
    for (const child of node.children) Node.prototype.appendChild.call(el, build(child));
    return Object.assign(el, node.state);
  };
  document.title = title;
  document.body = /** @type {HTMLElement} */ (build(body));
}
