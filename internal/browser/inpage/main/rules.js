// Decides which of the work that an action has set off is part of its answer.
// docs/internals/waiting.md has the rules for users.

/**
 * What the step file of an action says of its answer. See the Go type answer.Rules.
 * @typedef {object} Rules
 * @property {number} action
 * @property {boolean} [watched] The answer is not known yet, so all that may be part of it is waited for.
 * @property {boolean} [observed] This or the next action is watched.
 * @property {boolean} [follows] Polls are followed to their end,
 * @property {string} [listed] but after a load only the polls whose requests match this pattern.
 * @property {boolean} [listens] Messages are still expected.
 * @property {string[]} [channels]
 * @property {string[]} [signs]
 * @property {number[]} [timers]
 * @property {number[]} [skippedTimers]
 * @property {string[]} [tickers]
 * @property {string} [endless] A pattern for the requests that never end,
 * @property {string} [loops] one for those that are repeated for ever,
 * @property {string} [knownEndless] the same for earlier actions,
 * @property {string} [knownLoops]
 * @property {string} [background] and one for those that the user has listed.
 */

/** @type {Map<number | undefined, Rules>} By action. */
const rulesByAction = new Map();
/** @type {Rules} Those of the last question. */
let rulesNow = { action: 0 };
/** @type {Map<string, RegExp>} */
const rulesCompiled = new Map();
const codeOf = Function.prototype.toString;

/** @param {Rules} rules */
function rulesLearn(rules) {
  rulesNow = rules;
  rulesByAction.set(rules.action, rules);
  ledger.root.owner.action ??= rules.action;
  if (rules.observed) changesObserve();
}

/**
 * Returns the rules of a cause's action. Until Go has said which action that is, it returns the rules common to all actions.
 * @param {Cause} cause
 * @returns {Rules}
 */
function rulesOf({ owner }) {
  const { background, knownEndless, knownLoops, observed } = rulesNow;
  return rulesByAction.get(owner.action) ?? { action: 0, listens: true, watched: observed, background, knownEndless, knownLoops };
}

/**
 * @param {string | undefined} pattern
 * @param {string} request
 */
function rulesMatch(pattern, request) {
  if (!pattern) return false;
  if (!rulesCompiled.has(pattern)) rulesCompiled.set(pattern, new RegExp(pattern));
  return !!rulesCompiled.get(pattern)?.test(request);
}

/** Reports whether steps wait for the work that runs under a cause. @param {Cause} cause */
function rulesAdmit(cause) {
  if (!cause.link) return true;
  const rules = rulesOf(cause);
  return ledgerChain(cause.link).every((link) => {
    if (link.dropped) return false;
    if (link.channel) return rules.watched || !rules.action || rules.channels?.includes(link.channel);
    return link.request ? rulesAdmitRequest(rules, link, cause) : rulesAdmitTimer(rules, link, cause);
  });
}

/**
 * @param {Rules} rules
 * @param {Link} link
 * @param {Cause} cause
 */
function rulesAdmitRequest(rules, link, cause) {
  const request = link.request ?? '';
  if (rulesMatch(rules.background, request) || rulesMatch(rules.endless, request)) return false;
  // An input may send a request of its own to the address of a long poll.
  const ownOfInput = cause.origin !== 'load' && !ledgerChain(link).some((earlier) => earlier.channel);
  if (!ownOfInput && rulesMatch(rules.knownEndless, request)) return false;
  if (link.again && (rulesMatch(rules.loops, request) || (!ownOfInput && !rules.watched && rulesMatch(rules.knownLoops, request)))) return false;
  return !link.repeat || rules.watched || rulesFollow(rules, link, cause);
}

/**
 * @param {Rules} rules
 * @param {Link} link
 * @param {Cause} cause
 */
function rulesAdmitTimer(rules, link, cause) {
  if (rules.skippedTimers?.includes(Math.round(link.delay ?? 0))) return false;
  if (rulesList(rules, link)) return true;
  if (cause.origin === 'load' && rules.tickers?.includes(rulesTicker(link))) return false;
  if (!rules.watched) return !link.far && (!link.repeat || (link.polls && rulesFollow(rules, link, cause)));
  if (cause.origin === 'pointing') return !link.far && !link.repeat;
  // After a load, a repeating timer is waited for again only if it polls or has had an effect. It may just tick for ever.
  return !link.repeat || cause.origin !== 'load' || link.polls || ledgerChain(link).some((earlier) => earlier.credited);
}

/**
 * Returns a hash of a timer's delay and code, if it could be a ticker such as the one that updates "2 minutes ago". It returns ''
 * for a short timer, one that follows a request or a message, and a native callback such as a promise's resolve.
 * @param {Link} link
 */
function rulesTicker(link) {
  if (Number(link.delay) < CHANGES_NOTICE || ledgerChain(link).some(({ delay }) => !delay)) return '';
  const code = `${Math.round(Number(link.delay))} ${callNative(codeOf, link.callback, [])}`.slice(0, 500);
  let hash = 0;
  for (let i = 0; i < code.length; i++) hash = (hash * 31 + code.charCodeAt(i)) % 0xfffffd;
  return code.includes('[native code]') ? '' : `#${hash.toString(16)}`;
}

/** A test of whether the focus has fallen to the body, in the ways that it is written and minified. */
const RULES_FOCUS_LOST = /(tag|node)Name\s*===?\s*.BODY.|.BODY.\s*===?[\s\w$.?]*(tag|node)Name|activeElement\s*===?[\s\w$.]*\.body\b/;
/** Matches code that could act only after some time: it assigns a variable, reads a clock, or has a second branch. */
const RULES_MAY_COUNT = /\+\+|--|(?<![=!<>]|\b(?:const|let|var) [\w$]+ ?)=(?![=>])|\b(Date|now|else)\b|\|\||\?(?!\.)/;

/**
 * Reports whether an interval only takes the focus back when that is lost, as an open dialog of Material UI does.
 * It goes on for as long as the dialog shows, and has nothing to do while something has the focus.
 * @param {Function} callback
 */
function rulesGuardsFocus(callback) {
  const code = callNative(codeOf, callback, []);
  return code.length < 300 && RULES_FOCUS_LOST.test(code) && !RULES_MAY_COUNT.test(code) && document.activeElement !== document.body;
}

/**
 * Reports the timers of a loop that a load has begun, once it has gone round with no effect.
 * @param {Cause | null} cause
 */
function rulesNoteTicker(cause) {
  if (cause?.origin !== 'load' || !cause.link?.repeat || !rulesOf(cause).watched || rulesAdmit(cause) || isForeignFrame()) return;
  const ticker = rulesTicker(cause.link);
  if (ticker && !ledgerChain(cause.link).some(({ credited }) => credited)) ledgerTell({ part: { action: cause.owner.action, ticker } });
}

/**
 * Reports whether steps wait for a poll to end. A poll that a load began counts only if the answer lists its request.
 * @param {Rules} rules
 * @param {Link} link
 * @param {Cause} cause
 */
function rulesFollow(rules, link, cause) {
  return !!rules.follows && (cause.origin !== 'load' || rulesMatch(rules.listed, ledgerChain(link).find((each) => each.request)?.request ?? ''));
}

/**
 * Reports whether an answer lists a timer. A debounce sets itself again for what is left of its time, and a poll may vary its pause.
 * @param {Rules} rules
 * @param {Link} link
 * @returns {boolean}
 */
function rulesList({ timers = [] }, link) {
  const near = (/** @type {Link} */ { delay = 0 }) => timers.some((listed) => Math.abs(delay - listed) <= listed / 10);
  return timers.length > 0 && ledgerChain(link).some((each) => each.callback === link.callback && near(each));
}
