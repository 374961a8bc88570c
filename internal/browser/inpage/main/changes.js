// Classifies the page's timers by the DOM changes around them. Some only end a toast or an animation, and steps
// need not wait for those. Others bring new content, and are part of the app's answer.

/** The shortest timer, in ms, that could be how long a notice (a toast or the like) stays on screen. */
const CHANGES_NOTICE = 500;

const changes = {
  /** @type {{ record: MutationRecord, at: number, owner: Owner }[]} The latest since input. */
  latest: [],
  /** @type {MutationObserver | undefined} */
  observer: undefined,
  watched: false,
  /** @type {Set<string>} The words that the last input has taken off a watched page. */
  removed: new Set(),
  /** @type {Map<string, number>} How often each long timer has fired without effect in a watched action. */
  idle: new Map(),
};

/**
 * Adds `more` to the number of times that a long timer has fired without effect, and returns the new number.
 * @param {Link | undefined} link
 * @param {number} more
 */
function changesIdle(link, more) {
  if (!link?.far || link.repeat || !rulesNow.watched) return 0;
  const key = `${rulesNow.action} ${link.delay} ${link.exact}`;
  const rounds = (changes.idle.get(key) ?? 0) + more;
  changes.idle.set(key, rounds);
  return rounds;
}

/** Safe to repeat. */
function changesObserve() {
  const watched = !!rulesNow.observed;
  if (changes.observer && changes.watched === watched) return;
  changes.observer ??= new MutationObserver((records) => {
    const at = clock();
    changes.latest = [...changes.latest, ...records.slice(-20).map((record) => ({ record, at, owner: ledger.root.owner }))].slice(-60);
    if (changes.watched) changesReport(records);
  });
  changes.watched = watched;
  changes.observer.observe(document, { subtree: true, childList: true, characterDataOldValue: true, attributeFilter: watched ? ['hidden', 'class', 'style', 'open', 'disabled', 'aria-checked'] : undefined });
}

/** @param {MutationRecord[]} records */
function changesReport(records) {
  const cause = hookCause();
  // Words that only come back, as "Copy" does after "Copied", are nothing new.
  const adds = records.some((record) => changesWithWords(record).some((el) => !changes.removed.has(String(el.textContent?.trim()))) || changesReveals(record));
  for (const { type, oldValue, removedNodes } of records.slice(0, 100)) {
    for (const text of type === 'characterData' ? [oldValue] : [...removedNodes].slice(0, 5).map((node) => node.textContent)) {
      if (text && text.length < 100 && !cause?.link) changes.removed.add(text.trim());
    }
  }
  if (adds) changesCredit(cause);
  // A timer that only takes something away ends a notice. Any other change may be the app's answer.
  const expires = !cause || (!adds && ledgerChain(cause.link).find((link) => !link.delay || link.delay > LEDGER_BRIEF)?.delay !== undefined);
  ledgerTell({ part: { action: cause?.owner.action, changed: true, expires, adds } });
}

/** @param {MutationRecord} record */
function changesReveals({ attributeName, target }) {
  return (attributeName === 'hidden' || attributeName === 'open') && target instanceof Element && target.checkVisibility();
}

/**
 * Tells Go that the long or repeating timers in a cause's chain have had an effect, and so belong to the action's answer.
 * @param {Cause | null} cause
 */
function changesCredit(cause) {
  if (!cause || !rulesOf(cause).watched || !rulesAdmit(cause)) return;
  for (const link of ledgerChain(cause.link)) {
    if (link.credited || !link.delay || !(link.far || link.repeat || link.delay >= CHANGES_NOTICE)) continue;
    link.credited = true;
    changesIdle(link, -Infinity);
    ledgerReport(cause, { timer: Math.round(link.delay) });
  }
}

/**
 * Returns the elements in which a change has put words.
 * @param {MutationRecord} record
 */
function changesWithWords(record) {
  const nodes = record.type === 'childList' ? [...record.addedNodes] : record.type === 'characterData' ? [record.target] : [];
  return nodes.flatMap((node) => {
    const el = node instanceof Element ? node : node.parentElement;
    return el?.isConnected && !el.matches('script, style') && node.textContent?.trim() ? el : [];
  });
}

/** Reports whether an element is in a live region, or in a box that floats over the page. @param {Element} el */
function isLiveOrFloating(el) {
  const LIVE = '[role=status], [role=alert], [aria-live]:not([aria-live=off]), output';
  return !!(el.closest(LIVE) || el.querySelector(LIVE)) || [el, el.parentElement].some((box) => box && getComputedStyle(box).position === 'fixed');
}

/** Reports whether an element is a short notice with something to press, such as Undo. @param {Element} el */
function offersAControl(el) {
  const CONTROL = 'a[href], button, [role=button], [onclick]';
  return Number(el.textContent?.length) < 200 && (el.matches(CONTROL) || !!el.querySelector(CONTROL) || getComputedStyle(el).cursor === 'pointer');
}

/**
 * Leaves out the timers that were set as a notice appeared: a step that waited for them would find the notice gone. In a watched
 * action, checks can use stills instead, so only a notice with a control in it, such as Undo, is spared.
 * @param {Entry[]} entries
 * @param {boolean} anyWords Any new words count as a notice.
 */
function withoutNotices(entries, anyWords) {
  return entries.filter(({ kind, delay, cause, decorative, at }) => {
    if (kind !== 'timer' || delay < CHANGES_NOTICE || !cause?.link || cause.link.polls || (!anyWords && rulesList(rulesOf(cause), cause.link))) return true;
    // A timer that looks like a debounce, and follows no request or message, is waited for whatever appears meanwhile.
    if (!decorative && !ledgerChain(cause.link).some((link) => link.request || link.channel)) return true;
    const came = changes.latest.filter((change) => change.owner === cause.owner && Math.abs(change.at - at) < LEDGER_BRIEF).flatMap(({ record }) => changesWithWords(record));
    if (!rulesOf(cause).watched) return !came.some((el) => anyWords || isLiveOrFloating(el));
    cause.link.dropped = came.some((el) => offersAControl(el) && (delay > LEDGER_USUAL || isLiveOrFloating(el)));
    return !cause.link.dropped;
  });
}

/**
 * Reports whether an animation takes words off the page. Until it ends they can still
 * be read, and a dialog that holds them still hides the rest from assistive technology.
 * @param {KeyframeEffect} effect
 */
function takesWordsAway(effect) {
  const last = effect.getKeyframes().at(-1);
  const gone = last?.opacity === '0' || last?.height === '0px' || /translate.*[1-9]\d/.test(String(last?.transform));
  return gone && !effect.pseudoElement && !!effect.target?.textContent?.trim();
}

/**
 * Reports whether an animation is of a blank sheet over the whole page. A dialog often opens only when its backdrop has faded in.
 * @param {KeyframeEffect} effect
 */
function isOfBackdrop({ target, pseudoElement }) {
  const box = target && !pseudoElement && !target.textContent?.trim() && target.getBoundingClientRect();
  return !!box && box.width > innerWidth * 0.9 && box.height > innerHeight * 0.9;
}

/**
 * Reports whether a timer could mark the end of an animation. Libraries allow a little more.
 * @param {Entry} timer
 * @param {number} animation Its length in ms.
 */
function lastsAsLong({ delay }, animation) {
  return delay >= animation && delay <= animation + 50;
}

/**
 * Stops counting the timers that end together with a movement or a fade, such as a button's ripple.
 * @param {Entry[]} entries
 */
function withoutDecoration(entries) {
  const timers = entries.filter(({ decorative, cause }) => decorative && cause?.link && !rulesList(rulesOf(cause), cause.link));
  if (timers.length === 0) return entries;
  const effects = document.getAnimations().map(({ effect }) => effect).filter((effect) => effect instanceof KeyframeEffect);
  for (const timer of timers) {
    const alike = effects.filter((effect) => {
      return lastsAsLong(timer, Number(effect.getComputedTiming().endTime)) && effect.getKeyframes().some((frame) => frame.opacity || frame.transform || frame.height);
    });
    if (alike.some((effect) => takesWordsAway(effect) || isOfBackdrop(effect))) timer.decorative = false;
    else if (alike.length > 0) timer.counts = timer.adopted = false;
  }
  return entries.filter((entry) => entry.counts || entry.adopted);
}
