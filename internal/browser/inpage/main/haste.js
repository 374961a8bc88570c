// "Haste" skips idle time: it ends a short transition, or fires a timer set during the load, when a step waits for nothing else.
//
// Example: a menu slides in for 300 ms, and a 300 ms timer then tells its library that it is open. We jump the
// animation to its end and fire the timer, with the page drawn before and after. No clock is changed, since a
// page compares its clock with the times of events, and with its server's.

/** The longest transition that is cut short. A longer one may be a notice's time on show. */
const HASTE_LONGEST = CHANGES_NOTICE - 50;
/** For how many ms one call of hasteAsk stays in force. Go asks again at each attempt. */
const HASTE_HOLDS = 60;
const HASTE_FRAME = 16;

const haste = {
  until: 0,
  /** @type {Cause | undefined} The last input or load at the time of hasteAsk. */
  root: undefined,
  /** Nothing outside this document is under way. */
  alone: false,
  running: false,
};

/** @param {boolean} alone */
function hasteAsk(alone) {
  Object.assign(haste, { until: clock() + HASTE_HOLDS, root: ledger.root, alone });
  if (!haste.running) nativeFrame(hasteFrame);
  haste.running = true;
}

function hasteFrame() {
  const asked = haste.root === ledger.root && haste.until > 0;
  const plan = asked && hastePlan();
  haste.running = asked && !plan && clock() < haste.until;
  if (haste.running) nativeFrame(hasteFrame);
  if (!plan) return;
  // Leave 1 ms, so that they end by themselves in the next frame, with all their events. First the trail notes what they reveal.
  for (const animation of plan.animations) animation.currentTime = Math.max(Number(animation.currentTime), hasteLength(animation) - 1);
  ledgerTell({ hastened: true });
  nativeFrame(() => {
    for (const id of haste.root === ledger.root ? plan.timers : []) clockFireNow(id);
    ledgerLater(() => ledgerTell({ idle: true }));
  });
}

/** @param {Animation} animation */
function hasteLength(animation) {
  return Number(animation.effect?.getComputedTiming().endTime);
}

/** Reports whether an animation goes straight from one state to another, in a short time. @param {Animation} animation */
function hasteSuits(animation) {
  const { effect, timeline, playbackRate } = animation;
  const plain = effect instanceof KeyframeEffect && timeline === document.timeline && playbackRate === 1 && effect.getTiming().iterations === 1;
  return plain && hasteLength(animation) <= HASTE_LONGEST && new Set(effect.getKeyframes().map((frame) => frame.computedOffset)).size <= 2;
}

/** @param {Animation} animation */
function hasteMayRevealWords({ effect }) {
  if (!(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target?.textContent?.trim()) return false;
  return effect.getKeyframes().flatMap(Object.keys).some((name) => !/^(offset|computedOffset|easing|composite|(background|border|outline).*Color|boxShadow)$/.test(name));
}

/** Reports whether steps wait for a piece of work. @param {Entry | undefined} entry */
function hasteAwaited(entry) {
  return !!entry?.counts && !!entry.cause && rulesAdmit(entry.cause);
}

/** Returns what to bring to its end now, if anything. */
function hastePlan() {
  if ([...ledger.entries].some((entry) => entry.kind !== 'timer' && hasteAwaited(entry))) return null;
  const running = document.getAnimations().filter((animation) => animation.playState === 'running' && hasteLength(animation) < Infinity);
  const animations = running.filter(hasteSuits);
  // Skip nothing while an animation has yet to start, or while one that we cannot skip may show words only midway.
  if (animations.some(({ pending }) => pending) || running.some((each) => !animations.includes(each) && hasteMayRevealWords(each))) return null;

  // Timers must still fire in their order. Only intervals that nobody waits for, and the end of a ripple
  // effect, may be overtaken.
  const timers = [...clockTimers]
    .map(([id, { due, repeats }]) => ({ id, due, repeats, entry: hookTimers.get(id) }))
    .filter(({ repeats, entry }) => hasteAwaited(entry) || !(repeats || (entry?.cause && entry.decorative && !entry.counts)))
    .sort((a, b) => a.due - b.due);
  const ends = timers.filter(({ repeats, entry }) => !repeats && animations.some((animation) => hasteMarksEnd(entry, animation)));
  const now = clock() + clockAhead.elapsed;
  const last = Math.max(...ends.map(({ due }) => due), ...animations.map((each) => now + hasteLength(each) - Number(each.currentTime)));
  if (animations.length > 0) return timers.every((timer) => timer.due > last || ends.includes(timer)) ? { animations, timers: ends.map(({ id }) => id) } : null;

  // Timers that are due in one frame go together. The page is drawn before the next ones.
  const next = timers.filter(({ due }) => due <= timers[0].due + HASTE_FRAME);
  const skips = haste.alone && next.length > 0 && next.every(({ repeats, entry }) => !repeats && hasteIsOfLoad(entry)) && !restWork(-Infinity);
  return skips ? { animations, timers: next.map(({ id }) => id) } : null;
}

/**
 * Reports whether a timer was set by the load itself, and is waited for only to be on the safe side.
 * One that follows a request may be giving the server time, and one that follows a timer may be watching the clock.
 * @param {Entry | undefined} timer
 */
function hasteIsOfLoad(timer) {
  const cause = timer?.cause;
  return hasteAwaited(timer) && cause?.origin === 'load' && !!cause.link && !cause.link.before && !rulesList(rulesOf(cause), cause.link);
}

/**
 * Reports whether a timer is as long as a transition, and began with it.
 * @param {Entry | undefined} timer
 * @param {Animation} animation
 */
function hasteMarksEnd(timer, animation) {
  if (!timer?.cause?.link || timer.cause.origin === 'typing' || rulesList(rulesOf(timer.cause), timer.cause.link)) return false;
  return lastsAsLong(timer, hasteLength(animation)) && Math.abs(timer.at - Number(animation.startTime)) < timer.delay;
}
