// Brings a short transition to its end, when that is all that a step still waits for.
//
// A menu slides in for 300 ms, and a timer of 300 ms then tells its library that it is open. Both
// are moved to their end, in their order, with the page drawn before and after. No clock is changed.

/** The longest transition that is cut short. A longer one may be a notice's time on show. */
const HASTE_LONGEST = CHANGES_NOTICE - 50;
/** For how long one request holds. Go asks again at each attempt. */
const HASTE_HOLDS = 60;

const haste = {
  until: 0,
  /** @type {Cause | undefined} The last input when it was asked for. */
  root: undefined,
  running: false,
};

function hasteAsk() {
  Object.assign(haste, { until: clock() + HASTE_HOLDS, root: ledger.root });
  if (!haste.running) nativeFrame(hasteFrame);
  haste.running = true;
}

function hasteFrame() {
  const asked = haste.root === ledger.root && haste.until > 0;
  const plan = asked && hastePlan();
  haste.running = asked && !plan && clock() < haste.until;
  if (haste.running) nativeFrame(hasteFrame);
  if (!plan) return;
  // They end by themselves in the next frame, with all their events. What they bring into sight is noted first.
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

/** Returns what to bring to its end now, if anything. */
function hastePlan() {
  if ([...ledger.entries].some(({ kind, counts, cause }) => kind !== 'timer' && counts && cause && rulesAdmit(cause))) return null;
  const running = document.getAnimations().filter((animation) => animation.playState === 'running' && hasteLength(animation) < Infinity);
  const animations = running.filter(hasteSuits);
  // Words that show only in the middle of an animation must have their time, and so must its first frame.
  if (animations.length === 0 || animations.some(({ pending }) => pending) || running.some((each) => !animations.includes(each) && hasteMayRevealWords(each))) return null;

  const now = clock() + clockAhead.elapsed;
  const byDue = [...clockTimers].sort((a, b) => a[1].due - b[1].due);
  const ends = byDue.filter(([id, { repeats }]) => !repeats && animations.some((animation) => hasteMarksEnd(hookTimers.get(id), animation)));
  const last = Math.max(...ends.map(([, { due }]) => due), ...animations.map((each) => now + hasteLength(each) - Number(each.currentTime)));
  // Any other timer would lose its turn.
  if (byDue.some((timer) => timer[1].due <= last && !ends.includes(timer))) return null;
  return { animations, timers: ends.map(([id]) => id) };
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
