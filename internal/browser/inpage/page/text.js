// Text as a person reads it: what shows, with a break wherever the layout has one.

/** Seam marks, put where two elements' texts meet with a gap or without one. Patterns read both as a space or as nothing. */
const [TEXT_GAP, TEXT_SEAM] = ['\u200a', '\ufeff'];
/** The space after a control. It keeps a "No" button from being read as negating the next words. */
const TEXT_APART = '\u2002';
const ICONS = 'img, svg, i, [role=img], :is(span, div):empty';
const ICON_FONT = /^[^,]*(icon|symbols|awesome)/i;
/** The largest picture that is an icon. */
const ICON_SIZE = 64;
/** What holds one value. If it has no text, its icon or its field speaks for it. */
const VALUE_HOLDERS = 'td, dd, [role=cell], [role=gridcell]';

/** The text that el shows, with a line break between blocks. @param {Element} el */
function textAsRead(el) {
  return inOnePass(() => oncePerPass(plainTextOf, el));
}

/** @param {Element} el */
function plainTextOf(el) {
  return plainText(oncePerPass(seamedText, el));
}

/** @param {string} seamed */
function plainText(seamed) {
  return seamed.replaceAll(TEXT_GAP, ' ').replaceAll(TEXT_APART, ' ').replaceAll(TEXT_SEAM, '');
}

/** The lines that el shows. @param {Element} el */
function piecesAsRead(el) {
  return textAsRead(el).split('\n').filter(Boolean);
}

/** The runs of text that have a place in el's layout. It is cheaper than reading them. @param {Element} el @returns {Text[]} */
function drawnTextsOf(el) {
  if (holdsNoText(el) || !isDrawn(el)) return [];
  return drawnChildrenOf(el).flatMap((node) => (node instanceof Element ? oncePerPass(drawnTextsOf, node) : node instanceof Text && /\S/.test(node.data) ? [node] : []));
}

/** textAsRead with its seam marks left in, for matching against patterns. @param {Element} el */
function seamedText(el) {
  return readText(el, () => undefined);
}

/**
 * @param {Element} root
 * @param {(el: Element) => string | undefined} instead gives the text for a part that is not to be read
 */
function readText(root, instead) {
  /** @type {string[]} */
  const out = [];
  /** @type {Area | undefined} Where the last text ended. */
  let last;
  /** The strongest separator since that text: none, an element's edge, a space, a block's edge, or a forced break. */
  let between = 0;
  let afterControl = false;
  const [EDGE, SPACE, BLOCK, BREAK] = [1, 2, 3, 4];
  /** @param {number} kind */
  const pass = (kind) => (between = Math.max(between, kind));

  /** @param {string} raw @param {readonly Area[]} boxes */
  const write = (raw, boxes) => {
    const text = raw.replace(/[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ue000-\uf8ff]/g, '').replace(/[^\S\n]+/g, ' ');
    if (/^\s/.test(text)) pass(SPACE);
    const words = text.trim();
    if (!words) return;
    if (out.length > 0) {
      const gap = last && boxes.length > 0 ? gapBetween(last, boxes[0]) : Infinity;
      if (gap < -2 && words === out.at(-1)) return; // drawn twice in one place, as on a progress bar
      if (between === BREAK || (between === BLOCK && gap > 1)) out.push('\n');
      else if (between === SPACE) out.push(afterControl ? TEXT_APART : ' ');
      else if (between) out.push(seamBetween(out[out.length - 1].slice(-1), words[0], gap > 1).replace(' ', afterControl ? TEXT_APART : ' '));
    }
    out.push(words);
    [last, between, afterControl] = [boxes.at(-1), /\s$/.test(text) ? SPACE : 0, false];
  };

  /** @param {Element} el */
  const visit = (el) => {
    if (holdsNoText(el)) return;
    const recalled = isRecalled(el);
    if (tagOf(el) === 'br') return pass(BREAK);
    if (!recalled && !isDrawn(el)) return;
    const { display, whiteSpace, textTransform } = styleOf(el);
    const edge = display.startsWith('table') ? BREAK : recalled || display.startsWith('inline') || display === 'contents' ? EDGE : BLOCK;
    const start = out.length;
    pass(edge);
    const given = el === root ? undefined : instead(el);
    const own = given ?? controlText(el);
    if (own === undefined) {
      /** @param {'::before' | '::after'} pseudo */
      const writeAdded = (pseudo) => {
        const text = recalled ? '' : addedText(el, pseudo);
        if (text) write(transformed(text, textTransform), [Element.prototype.getBoundingClientRect.call(el)]);
      };
      writeAdded('::before');
      for (const node of drawnChildrenOf(el)) {
        if (node instanceof Element) visit(node);
        if (!(node instanceof Text)) continue;
        const text = /^(pre|break)/.test(whiteSpace) ? node.data : node.data.replace(/\s+/g, ' ');
        const boxes = recalled || !text.trim() ? [] : shownBoxesOf(node, el);
        if (recalled || boxes.length > 0) write(transformed(text, textTransform), boxes);
        else if (/\s/.test(text)) pass(SPACE);
      }
      writeAdded('::after');
    } else if (own && isShown(el)) {
      write(` ${own} `, []);
    }
    if (out.length === start && given === undefined && matchesCSS(el, VALUE_HOLDERS)) write(wordlessText(el), []);
    afterControl ||= out.length > start && listHas('a button label input select', tagOf(el));
    pass(edge);
  };
  visit(root);
  return out.join('');
}

/** The gap between two boxes, or Infinity if they are on different lines. @param {Area} a @param {Area} b */
function gapBetween(a, b) {
  return isAbove(a, b) || isAbove(b, a) ? Infinity : Math.max(b.left - a.right, a.left - b.right);
}

/** What stands between the last character of one element and the first of the next. @param {string} a @param {string} b @param {boolean} apart */
function seamBetween(a, b, apart) {
  if (apart && /^[\p{L}\d]{2}$/u.test(a + b)) return ' ';
  if (/^(\d[\d.,]|[.,]\d|[-−][\d\p{Sc}])$/u.test(a + b) && (!apart || /[.,]/.test(a + b))) return '';
  if (apart) return TEXT_GAP;
  return /^\p{L}{2}$/u.test(a + b) && !/^\p{Ll}\p{Lu}$/u.test(a + b) ? '' : TEXT_SEAM;
}

/** The words, or a number's sign or unit, that a style sheet adds to el's text. Bullets, arrows and tooltips are none. @param {Element} el @param {'::before' | '::after'} pseudo */
function addedText(el, pseudo) {
  const raw = oncePerPass(rawTextOf, el).trim();
  const text = (raw || listHas('a button', tagOf(el))) && raw.length < 100 && mayHaveStyledText(el) ? styledText(el, pseudo) : '';
  const isSign = /^\s*[-−+(]?\p{Sc}?[%)]?\s*$/u.test(text) && /^\p{Sc}?[\d.,\s]+\p{Sc}?$/u.test(raw) && tagOf(el) !== 'li';
  if (!text.trim() || !(isSign || (raw ? /[\p{L}\d]/u : /\p{L}{2}/u).test(text))) return '';
  const { position, opacity, fontFamily, content, marginInline, paddingInline } = getComputedStyle(el, pseudo);
  const isDrawnText = !/absolute|fixed/.test(position) && Number(opacity) >= LEAST_OPACITY && !ICON_FONT.test(fontFamily) && !/"\s*\/\s*"/.test(content);
  const standsApart = !isSign && /[1-9]/.test(marginInline + paddingInline); // as a line's number does
  if (!isDrawnText || !isShown(el)) return '';
  return standsApart ? ` ${text} ` : text;
}

/** @param {string} text @param {string} transform */
function transformed(text, transform) {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'capitalize') return text.replace(/(?<=^|\s)\p{Ll}/gu, (c) => c.toUpperCase());
  return transform === 'lowercase' ? text.toLowerCase() : text;
}

/** What an element adds to the text around it, if that is not its content. What is typed in a field is its value, and no text. @param {Element} el */
function controlText(el) {
  if (el instanceof HTMLSelectElement) {
    const seen = !isTransparent(el) && el.offsetWidth > 1 && !isClippedAway(el);
    return seen ? [...el.options].filter(isShown).map((option) => option.label).join('\n') : '';
  }
  if (el instanceof HTMLOptionElement) return el.label;
  if (showsValueAsText(el)) return el.value;
  if (tagOf(el) === 'canvas') return childElementsOf(el).some(canvasOf) ? undefined : '';
  return listHas('input textarea video audio object', tagOf(el)) || isLigature(el) ? '' : undefined;
}

/** What el says without text: its one field's value, or the names of its icons. @param {Element} el */
function wordlessText(el) {
  const field = onlyFieldIn(el);
  if (field) return isPasswordField(field) ? '' : plainText(valuesOf(field)[0]);
  const named = [el, ...selectDrawn(el, `${ICONS}, span, a, button`)].filter((each) => iconNameOf(each) && isShown(each));
  if (named.length > 0 || !showsIcon(el)) return outermostOf(named).map(iconNameOf).join(' ');
  // What is there for screen readers alone is the icon's alternative text.
  const isSpoken = (/** @type {Element} */ part) => isRendered(part) && (isClippedAway(part) || Element.prototype.getBoundingClientRect.call(part).width <= 1);
  return foldSpace(outermostOf(selectDrawn(el, '*').filter(isSpoken)).map(fullText).join(' '));
}

/** @param {Element} el */
function showsIcon(el) {
  return selectDrawn(el, `${ICONS}, [class*=icon]`).some((part) => isShown(part) && (matchesCSS(part, 'img, svg') || !!attrOf(part, 'class')));
}

/** Whether el's text is a name that an icon font draws as a picture. @param {Element} el */
function isLigature(el) {
  const text = nativeDOM.firstChild.call(el);
  return text instanceof Text && /^\s*[a-z][a-z\d_]+\s*$/.test(text.data) && ICON_FONT.test(styleOf(el).fontFamily);
}

/** What el is called if it is an icon: its alternative text, its title or its ligature. Else ''. @param {Element} el */
function iconNameOf(el) {
  const ligature = isLigature(el) ? foldSpace(fullText(el)).replaceAll('_', ' ') : '';
  const title = el instanceof SVGElement ? childElementsOf(el).find((child) => tagOf(child) === 'title') : undefined;
  const name = foldSpace(attrOf(el, 'alt') || attrOf(el, 'aria-label') || attrOf(el, 'title') || (title && fullText(title)) || ligature);
  if (!name || matchesCSS(el, `${VALUE_HOLDERS}, input, select, textarea`)) return '';
  const { width, height } = Element.prototype.getBoundingClientRect.call(el);
  const pictured = ligature || matchesCSS(el, 'img, svg') || !/[\p{L}\d]/u.test(showsIcon(el) ? textAsRead(el) : fullText(el));
  return pictured && Math.min(width, height) <= ICON_SIZE ? name : '';
}
