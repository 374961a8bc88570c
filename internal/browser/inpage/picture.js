// Brings a document to rest, so that its picture is the same on every run.

/** @type {Map<number, (() => void)[]>} What undoes each rest. */
const pictureUndo = new Map();

/**
 * Ends the animations that would end, holds the others at their start, and hides the caret.
 * @param {number} token
 * @returns {string} What has yet to load, if anything.
 */
function pictureRest(token) {
  /** @type {(() => void)[]} */
  const undo = [];
  pictureUndo.set(token, undo);
  const elements = coverDrawnNodes().filter((node) => node instanceof Element);
  for (const root of [document, ...elements.flatMap((el) => el.shadowRoot ?? [])]) {
    for (const animation of root.getAnimations()) pictureHold(animation, undo);
    // An animation changes the style and leaves the DOM alone, under any content policy.
    const caret = root.activeElement?.animate({ caretColor: ['transparent', 'transparent'] }, { fill: 'forwards' });
    undo.push(() => caret?.cancel());
  }
  for (const el of elements) {
    if (el instanceof SVGSVGElement && !el.animationsPaused() && el.querySelector('[repeatCount=indefinite], [repeatDur=indefinite]')) {
      el.pauseAnimations();
      el.setCurrentTime(0);
      undo.push(() => el.unpauseAnimations());
    }
    // Whether a lazy image has come depends on where the page has been scrolled.
    if (el instanceof HTMLImageElement && el.loading === 'lazy' && !el.complete) el.loading = 'eager';
  }
  document.documentElement?.getBoundingClientRect(); // a font is asked for when text is laid out
  if (document.fonts.status === 'loading') return 'a font';
  const image = elements.find((el) => el instanceof HTMLImageElement && !el.complete && !el.naturalWidth && isVisible(el));
  return image ? describeElement(image) : '';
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
function pictureWake(token) {
  for (const undo of pictureUndo.get(token) ?? []) undo();
  pictureUndo.delete(token);
}

/**
 * Returns the part of the tab that the element of a picture takes.
 * @param {Question} q
 * @param {boolean} bring Scroll to it first, unless all of it is in sight.
 */
function pictureSubject(q, bring) {
  const el = probeVisible(q);
  const whole = () => areaSize(areaInTab(el.getBoundingClientRect(), q.view));
  if (bring && areaSize(areaShown(el, q.view)) < whole() - 1) el.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const area = areaInTab(areaUncut(el), q.view);
  if (area.right - area.left < 1 || area.bottom - area.top < 1) throw new Unmet({ cause: 'hidden', reason: `${describeElement(el)} takes no room` });
  return area;
}

/**
 * Returns the parts of the tab that a mask's elements take.
 * @param {Question} q
 */
function pictureMask(q) {
  return probeAll(q).flatMap((el) => areasDrawn(el).map((area) => areaInTab(areaUncut(el, area), q.view))).filter((area) => areaSize(area) > 0);
}

/** Returns what, besides the browser, decides how the page is drawn. */
function pictureScreen() {
  return { platform: navigator.platform, width: screen.width, height: screen.height };
}
