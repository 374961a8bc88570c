// What is collected while waiting for the app to answer an action: busy signs such as spinners, and stills (see copy.js).

const WATCHING_BUSY = /(?:^|[-_])(busy|loading|loader|spinner|spinning|skeleton|running|submitting|htmx-request)(?:$|[-_])/i;
/** The styles by which a still looks as the page did, without its style sheets. */
const STILL_STYLES = `display visibility opacity position width height box-sizing margin padding float order overflow transform
  color background-color font-size font-weight text-transform text-decoration-line white-space cursor`.split(/\s+/);
const STILL_PLACED_STYLES = ['left', 'top'];
const STILL_CONTAINER_STYLES = ['flex-direction', 'flex-wrap', 'gap', 'justify-content', 'align-items', 'grid-template-columns'];
/** A page with more elements gets no stills. */
const STILL_MOST = 8000;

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
  return signs.concat(ownTextRuns(el).flatMap((run) => (signWordOf(run, el) ? `"${signWordOf(run, el)}"` : [])));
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
      const runs = ownTextRuns(el).filter((run) => run.trim());
      if (runs.length > 0 && showsOwnText(el)) for (const run of runs) found.texts.push(foldSpace(run));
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

/** @param {Element} el */
function showsOwnText(el) {
  const text = childNodesOf(el).find((node) => node instanceof Text && /\S/.test(node.data));
  if (!(text instanceof Text) || controlText(el) !== undefined) return countsAsShown(el, el);
  return countsAsShown(text, text.assignedSlot ?? el);
}

/**
 * Looks at the page. It returns nothing if the page is as it was at the last look.
 * @param {boolean} anyway
 * @param {'never' | 'always' | 'unless at rest'} when to take a still. A page at rest stays as it is, and needs none.
 */
function watchingLook(anyway, when) {
  watching.observer ??= new MutationObserver(watchingNote);
  watching.observer.observe(document, WATCH_EVERYTHING);
  // Changes inside shadow roots are not observed.
  if (!anyway && !watching.changed && !inOnePass(usesShadows)) return null;
  // What an animation brings into sight comes with no mutation.
  watching.changed = document.getAnimations().some((each) => each.playState === 'running' && !isEndless(each));
  return inOnePass(() => {
    const { texts, signs, elements, disabled } = watchingSurvey();
    const state = JSON.stringify([texts, [...signs], disabled]);
    const came = [...watching.signs];
    watching.signs.clear();
    if (!anyway && state === watching.state && came.length === 0) return null;
    const same = state === watching.state && !anyway;
    watching.state = state;
    const needless = same || when === 'never' || elements > STILL_MOST || !document.body || (when === 'unless at rest' && !('stirs' in watchRest(Number.MAX_SAFE_INTEGER)));
    return { texts, signs: [...signs], came, same, still: needless ? '' : JSON.stringify(takeStill()) };
  });
}

/** Returns a copy of the page that needs none of its scripts, style sheets or files. Frames are left empty. */
function takeStill() {
  /** @param {Element} el */
  const stylesOf = (el) => {
    const { position, display } = styleOf(el);
    return [...STILL_STYLES, ...(position === 'static' ? [] : STILL_PLACED_STYLES), ...(/flex|grid/.test(display) ? STILL_CONTAINER_STYLES : [])];
  };
  return copyOfContent(document.body, unaltered, stylesOf);
}
