// Says whether anything could still change this document. All pending work counts here, whatever its
// cause. Work whose end we cannot see, such as a worker's, counts for ever.

/** Elements that change by themselves, or whose content we cannot ask. */
const REST_ELEMENTS = 'meta[http-equiv=refresh i], marquee, embed, object, animate, animateMotion, animateTransform, set, [interestfor]:hover';

/** Methods that begin work which the ledger does not follow, by their class or namespace. */
const REST_METHODS = {
  AbortSignal: 'timeout', Atomics: 'waitAsync', Scheduler: 'postTask yield', LockManager: 'request',
  History: 'back forward go', Navigation: 'back forward traverseTo',
  WebAssembly: 'compile compileStreaming instantiate instantiateStreaming', SubtleCrypto: 'exportKey wrapKey unwrapKey',
  CacheStorage: 'open match has keys delete', StorageManager: 'getDirectory estimate persist', IDBFactory: 'deleteDatabase databases', CookieStore: 'get getAll set delete',
  ReadableStream: 'pipeTo pipeThrough', HTMLImageElement: 'decode', HTMLCanvasElement: 'toBlob', OffscreenCanvas: 'convertToBlob', window: 'createImageBitmap',
  Geolocation: 'getCurrentPosition watchPosition', MediaDevices: 'getUserMedia getDisplayMedia enumerateDevices', CredentialsContainer: 'get create',
  Clipboard: 'read readText write writeText', SpeechSynthesis: 'speak', GPU: 'requestAdapter', Notification: 'requestPermission',
};
/** Classes whose objects begin such work too. */
const REST_CLASSES = 'RTCPeerConnection WebTransport WebSocketStream AudioContext OfflineAudioContext MediaRecorder VideoDecoder Notification PaymentRequest';

/** The styles whose animation moves nothing and hides nothing, as a glow's does, and what else a keyframe holds. */
const REST_ORNAMENTS = /^(boxShadow|outline\w*|border\w*Color|backgroundPosition\w*|strokeDash\w+|offset|computedOffset|easing|composite)$/;

const restState = {
  /** The first such work that the page has begun. */
  unfollowed: '',
  /** The page listens for the rounds of an animation. */
  countsRounds: false,
  /** @type {Set<WebSocket | EventSource>} */
  connections: new Set(),
  /** @type {Set<Animation | HTMLMediaElement>} What a script has set playing, which may be outside the document. */
  played: new Set(),
  /** @type {WeakMap<Element, ShadowRoot>} */
  closedRoots: new WeakMap(),
  /** @type {MutationObserver | undefined} */
  observer: undefined,
  /** Counts the window's messages, and the changes and scrolls since the first question. */
  changes: 0,
  /** @type {{ mark: number, drawn: boolean } | undefined} */
  last: undefined,
};

/** @param {string} what */
function restNever(what) {
  restState.unfollowed ||= what;
}

/** @param {Animation | HTMLMediaElement} it */
function restIsPlaying(it) {
  return it instanceof HTMLMediaElement ? !it.paused || it.seeking || it.networkState === it.NETWORK_LOADING : it.pending || it.playState === 'running';
}

/**
 * Whether an animation only goes round and round for longer than the wait, and no script hears of that: a pulse, or a spinner.
 * @param {Animation} animation
 * @param {number} within
 */
function restIsOrnament(animation, within) {
  const { effect, playbackRate } = animation;
  if (restState.countsRounds || clockAhead.wrapped || !(effect instanceof KeyframeEffect) || playbackRate !== 1) return false;
  const { iterations = 1, currentIteration, endTime, localTime } = effect.getComputedTiming();
  if (iterations <= 1 || currentIteration === null || Number(endTime) - Number(localTime) <= within) return false;
  for (let /** @type {any} */ at = effect.target; at; at = at.assignedSlot ?? at.parentNode ?? at.host ?? at.defaultView) if (at.onanimationiteration || at.onwebkitanimationiteration) return false;
  const turns = (/** @type {string} */ style, /** @type {unknown} */ value) => style === 'transform' && /^(none|rotateZ?\([^()]*\))$/.test(String(value));
  return effect.getKeyframes().flatMap(Object.entries).every(([style, value]) => REST_ORNAMENTS.test(style) || turns(style, value) || (style === 'opacity' && iterations === Infinity));
}

/** @param {Animation | HTMLMediaElement} it */
function restNotePlayed(it) {
  if (restState.played.size % 64 === 63) restState.played = new Set([...restState.played].filter(restIsPlaying));
  restState.played.add(it);
}

function restCount() {
  restState.changes++;
}

/** Returns the document and its shadow roots, and has their changes counted from now on. */
function restRoots() {
  restState.observer ??= new MutationObserver(restCount);
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    restState.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    root.addEventListener('scroll', restCount, { capture: true, passive: true });
    for (const el of root.querySelectorAll('*')) {
      const shadow = el.shadowRoot ?? restState.closedRoots.get(el);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/**
 * Names some work of the page's scripts that is still to come.
 * @param {number} within A timer that is due after so many ms is too late to matter, unless the test moves the clock.
 */
function restWork(within) {
  const horizon = clockAhead.wrapped ? Infinity : clock() + within;
  if (document.readyState !== 'complete' || document.fonts.status === 'loading') return 'loading';
  if ([...clockTimers.values()].some(({ due }) => due <= horizon)) return 'a timer';
  if ([...restState.connections].some((source) => source.readyState !== source.CLOSED)) return 'a connection';
  if (restState.unfollowed) return restState.unfollowed;
  if ([...restState.played].some(restIsPlaying)) return 'something that plays';
  return [...ledger.entries].find(({ kind }) => kind !== 'timer')?.kind;
}

/** Answers as the Go type documentRest. @param {number} within */
function restAnswer(within) {
  const work = restWork(within);
  if (work) return { stirs: work };
  const roots = restRoots();
  const all = (/** @type {string} */ selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const media = all('audio, video').filter((el) => el instanceof HTMLMediaElement);
  const animations = roots.flatMap((root) => root.getAnimations()).filter((each) => !restIsOrnament(each, within));
  if ([...animations, ...media].some(restIsPlaying)) return { stirs: 'something that plays' };
  const [restless] = all(REST_ELEMENTS);
  if (restless) return { stirs: restless.localName };
  const mark = ledger.turn + restState.changes;
  if (restState.last?.mark !== mark) {
    // ResizeObserver and IntersectionObserver callbacks run only when the page is drawn.
    const last = { mark, drawn: false };
    restState.last = last;
    nativeFrame(() => nativeFrame(() => ledgerLater(() => (last.drawn = true))));
  }
  return { ...restState.last, frames: all('iframe, frame').length };
}

function hookRest() {
  /** @type {(owner: any, name: string, note: (self: any, result: any) => void) => void} */
  const after = (owner, name, note) =>
    hook(owner, name, (native, self, args) => {
      const result = callNative(native, self, args);
      note(self, result);
      return result;
    });
  for (const [type, names] of Object.entries(REST_METHODS)) {
    const owner = Reflect.get(window, type);
    for (const name of owner ? names.split(' ') : []) after(name in owner ? owner : owner.prototype, name, () => restNever(name));
  }
  for (const type of REST_CLASSES.split(' ')) hookConstructor(type, () => restNever(type));
  hookConstructor('IntersectionObserver', (observer) => observer.delay && restNever('an observer with a delay'));
  hook(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    restState.countsRounds ||= args[0] === 'animationiteration' || args[0] === 'webkitAnimationIteration';
    return callNative(native, self, args);
  });
  after(Element.prototype, 'attachShadow', (host, root) => restState.closedRoots.set(host, root));
  after(Element.prototype, 'animate', (_, animation) => restNotePlayed(animation));
  for (const type of [Animation, HTMLMediaElement]) after(type.prototype, 'play', restNotePlayed);
  after(globalThis.ServiceWorkerContainer?.prototype, 'register', () => ledgerTell({ serviceWorker: true }));
}
