// Brings a document to rest, so that its picture is the same on every run.

/**
 * @typedef {object} PictureRest
 * @property {(() => void)[]} undo
 * @property {Map<Element, ScrollToOptions>} places Where each thing that can be scrolled was.
 * @property {Set<Element>} masked
 * @property {Set<EventTarget | null>} unheard The panes whose scroll events are hidden from the page.
 * @property {Set<Element>} loading The lists that get their scroll events for now, so that they load their rows.
 * @property {Map<Element, string>} listed The panes that the picture has found, with the text that each had.
 * @property {Element[]} [stakes] The open menus and disabled controls from before the scrolling.
 * @property {Map<Node, string>} [drawn] What the main screenshot shows, if scrolling the page may draw more.
 */

/** @type {Map<number, PictureRest>} By the token of the operation. */
const pictureRests = new Map();

/** The events that a still pointer fires when content is scrolled under it. */
const PICTURE_CROSSINGS = ['mouse', 'pointer'].flatMap((device) => ['over', 'out', 'enter', 'leave', 'move'].map((what) => device + what));

/** @type {WeakSet<Element>} The lazy frames that have been told to load. */
const pictureHurried = new WeakSet();

/**
 * Hides from the page the scroll events of a pane that has loaded all it has, so that it stays as it is from piece to piece.
 * @param {EventTarget} root The window or a shadow root, which such an event does not leave.
 */
function pictureListen(root) {
  for (const type of ['scroll', 'scrollend']) root.addEventListener(type, pictureOnScroll, true);
}

/** @param {Event} event */
function pictureOnScroll(event) {
  for (const { unheard } of pictureRests.values()) {
    if (unheard.has(event.target === document ? paneRoot() : event.target)) event.stopImmediatePropagation();
  }
}

/** @param {Event} event */
function pictureOnCrossing(event) {
  event.stopImmediatePropagation();
}

/**
 * Finishes finite animations, freezes endless ones at their start, and hides the caret. It may be called again.
 * @param {number} token
 * @returns {string} What has yet to load, if anything.
 */
function pictureRest(token) {
  /** @type {PictureRest} */
  const rest = pictureRests.get(token) ?? { undo: [], places: new Map(), masked: new Set(), unheard: new Set(), loading: new Set(), listed: new Map() };
  pictureRests.set(token, rest);
  for (const type of PICTURE_CROSSINGS) addEventListener(type, pictureOnCrossing, true);
  const { undo } = rest;
  const elements = coverDrawnNodes().filter((node) => node instanceof Element);
  for (const root of [document, ...elements.flatMap((el) => el.shadowRoot ?? [])]) {
    for (const animation of root.getAnimations()) pictureHold(animation, undo);
    if (root.activeElement) pictureRestyle(root.activeElement, { caretColor: 'transparent' }, undo);
    if (root !== document) pictureListen(root);
  }
  for (const el of elements) {
    if (el instanceof SVGSVGElement && !el.animationsPaused() && el.querySelector('[repeatCount=indefinite], [repeatDur=indefinite]')) {
      el.pauseAnimations();
      el.setCurrentTime(0);
      undo.push(() => el.unpauseAnimations());
    }
    // Load lazy content now, or the picture would depend on where the page has been scrolled.
    if (el instanceof HTMLImageElement && el.loading === 'lazy' && !el.complete) el.loading = 'eager';
    if (el instanceof HTMLIFrameElement && el.loading === 'lazy' && /^http/.test(el.src)) pictureHurried.add(Object.assign(el, { loading: 'eager' }));
    if (getComputedStyle(el).contentVisibility === 'auto') pictureRestyle(el, { contentVisibility: 'visible', contain: 'content' }, undo);
    if (!rest.places.has(el) && PANE_AXES.some((axis) => el[axis.whole] > el[axis.client])) pictureNotePlace(el, rest);
  }
  document.documentElement?.getBoundingClientRect(); // a font is asked for when text is laid out
  if (document.fonts.status === 'loading') return 'a font';
  const awaited = elements.find((el) => pictureAwaits(el) && isVisible(el));
  return awaited ? describeElement(awaited) : '';
}

/** @param {Element} el */
function pictureAwaits(el) {
  if (el instanceof HTMLIFrameElement) return pictureHurried.has(el) && el.contentDocument?.URL === 'about:blank';
  return el instanceof HTMLImageElement && !el.complete && !el.naturalWidth;
}

/**
 * Sets a style by means of an animation, which leaves the DOM alone and works under any Content Security Policy.
 * @param {Element} el
 * @param {Keyframe} style
 * @param {(() => void)[]} undo
 */
function pictureRestyle(el, style, undo) {
  const change = el.animate([style, style], { fill: 'forwards' });
  undo.push(() => change.cancel());
}

/**
 * Notes how far el is scrolled. If it is a pane, it is made ready to be scrolled for the picture.
 * @param {Element} el
 * @param {PictureRest} rest
 */
function pictureNotePlace(el, rest) {
  rest.places.set(el, { left: el.scrollLeft, top: el.scrollTop, behavior: 'instant' });
  paneTryWheel(el);
  if (!isPane(el)) return;
  const isRoot = el === paneRoot();
  const { borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth } = getComputedStyle(el);
  const borders = [borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth].reduce((sum, width) => sum + parseFloat(width), 0);
  const outer = isRoot || !(el instanceof HTMLElement) ? innerWidth + innerHeight : el.offsetWidth + el.offsetHeight - borders;
  // A scroll bar that takes no room lies over the content, and fades.
  const bar = outer - el.clientWidth - el.clientHeight < 3 ? { scrollbarColor: 'transparent transparent' } : {};
  pictureRestyle(isRoot ? document.documentElement : el, { scrollSnapType: 'none', ...bar }, rest.undo);
  if (!(isRoot && self === top) && !paneDrawsOnScroll(el)) rest.unheard.add(el);
}

/**
 * @param {Animation} animation
 * @param {(() => void)[]} undo
 */
function pictureHold(animation, undo) {
  const { playState, playbackRate, currentTime, timeline, effect } = animation;
  if (playState !== 'running' || playbackRate === 0 || !(timeline instanceof DocumentTimeline)) return;
  if (effect?.getComputedTiming().endTime !== Infinity) return animation.finish();
  // After pause(), the page's animation-play-state would no longer count.
  animation.playbackRate = 0;
  animation.currentTime = 0;
  undo.push(() => {
    if (animation.playState === 'idle') return;
    animation.currentTime = currentTime;
    animation.playbackRate = playbackRate;
  });
}

/** @param {number} token */
function pictureScrollBack(token) {
  for (const [el, place] of pictureRests.get(token)?.places ?? []) {
    if (el.scrollLeft !== place.left || el.scrollTop !== place.top) el.scrollTo(place);
  }
}

/** @param {number} token */
function pictureWake(token) {
  for (const undo of pictureRests.get(token)?.undo ?? []) undo();
  pictureRests.delete(token);
  for (const type of pictureRests.size > 0 ? [] : PICTURE_CROSSINGS) removeEventListener(type, pictureOnCrossing, true);
}

/**
 * Returns the element of a picture, and the part of the tab that it takes.
 * @param {Question} q
 * @param {boolean} bring Scroll to it first, unless all of it is in sight.
 */
function pictureSubject(q, bring) {
  const el = probeVisible(q);
  const whole = () => areaSize(areaInTab(el.getBoundingClientRect(), q.view));
  if (bring && areaSize(areaShown(el, q.view)) < whole() - 1) el.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const area = areaInTab(areaUncut(el), q.view);
  if (area.right - area.left < 1 || area.bottom - area.top < 1) throw new Unmet({ cause: 'hidden', reason: `${describeElement(el)} takes no room` });
  // The top document's viewport cuts nothing, since a picture can be larger than that.
  const cut = q.view ? areaSize(areaShown(el, q.view)) < whole() - 1 : areaSize(area) < whole() - 1 && panesAround(el).some((pane) => pane !== paneRoot());
  return { area, element: keep(el), name: describeElement(el), cut };
}

/**
 * Returns the parts of the tab that a mask's elements take.
 * @param {Question} q
 */
function pictureMask(q) {
  const masked = probeAll(q);
  for (const el of masked) pictureRests.get(q.token)?.masked.add(el);
  return masked.flatMap((el) => areasDrawn(el).map((area) => areaInTab(areaUncut(el, area), q.view))).filter((area) => areaSize(area) > 0);
}

/** Returns what, besides the browser, decides how the page is drawn. */
function pictureScreen() {
  return { platform: navigator.platform, width: screen.width, height: screen.height };
}
