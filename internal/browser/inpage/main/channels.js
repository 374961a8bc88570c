// Messages of sockets, event streams, workers and other windows. Nothing ties a message
// to the input that it answers, so it is taken for an answer to the last one. Go counts them.

/** What the usual socket libraries send to stay connected. */
const CHANNEL_HEARTBEAT = /^(?:[236h]?|[23]probe|\{"type":6\}\W?)$|^.{0,24}\b(?:ping|pong|heartbeat|keep-?alive|phoenix)\b/i;

/**
 * Returns what a message has in common with others of its kind: its shape, without numbers and data.
 * @param {unknown} data
 */
function channelKind(data) {
  if (typeof data === 'string') {
    const text = data.slice(0, 300);
    if (CHANNEL_HEARTBEAT.test(text)) return '';
    const names = text.match(/"(?:type|event|kind|action|op)":\s*"[^"]*"|(?<=\[)"[^"]*"|"(?:\d{1,4}|[^"\d]*)"(?=:)/g);
    return (names?.slice(0, 12).join('') ?? text.replace(/\d+/g, '0')).slice(0, 200);
  }
  if (data instanceof Blob) return `${data.size} bytes`;
  if (data instanceof ArrayBuffer || ArrayBuffer.isView(data)) return `${data.byteLength} bytes`;
  if (typeof data !== 'object' || data === null) return typeof data;
  const { type, event } = /** @type {Record<string, unknown>} */ (data);
  const named = [type, event].filter((name) => typeof name === 'string').join(' ');
  return CHANNEL_HEARTBEAT.test(named || '?') ? '' : `${named} ${Array.isArray(data) ? 'list' : Object.keys(data).slice(0, 12)}`;
}

/**
 * Gives the handlers of an incoming message the last input as their cause, and reports the message to Go.
 * @param {string} channel
 * @param {unknown} data
 */
function channelHear(channel, data) {
  const { listens, watched } = rulesOf(ledger.root);
  const kind = (listens || watched) && channelKind(data);
  const cause = kind ? { ...ledger.root, origin: ledger.root.origin === 'pointing' ? 'input' : ledger.root.origin, link: { channel } } : null;
  ledgerEnter(cause);
  ledgerReport(cause, { heard: channel, kind });
}

/**
 * @param {string} channel
 * @param {unknown} data
 */
function channelSend(channel, data) {
  const cause = hookCause();
  // What the page says in reply to a message, such as a receipt, asks nothing new.
  if (!cause || ledgerChain(cause.link).some((link) => link.channel) || !channelKind(data)) return;
  if (cause.origin !== 'load') changesCredit(cause);
  ledgerReport(cause, { sent: channel });
}

/** @type {WeakMap<object, string>} */
const channelNames = new WeakMap();

/**
 * @param {EventTarget} source
 * @param {string} channel
 */
function channelOpen(source, channel) {
  channelNames.set(source, channel);
  source.addEventListener('message', channelOnMessage);
  if (channel === 'a worker') restNever(channel);
  if (!isForeignFrame()) ledgerTell({ part: { opened: channel } });
}

/** @this {EventTarget} @param {Event} event */
function channelOnMessage(event) {
  if (event.isTrusted && event instanceof MessageEvent) channelHear(channelNames.get(this) ?? '', event.data);
}

/**
 * Waits for a socket or a stream to open, as for a request.
 * @param {WebSocket | EventSource} source
 * @param {string} kind
 */
function channelConnect(source, kind) {
  const { origin, pathname } = new URL(source.url);
  // Cut the path at the first id or token, since that and what follows it differ from run to run.
  channelOpen(source, `${kind} ${pathname.replace(/\/(?!v\d\b)(?:[^/]*[^a-z/_.-]|[^/]{20}).*/, '/*')}`);
  restState.connections.add(source);
  const request = `GET ${origin.replace(/^ws/, 'http')}${pathname}`;
  // A stream may hold its headers back until it has something to say.
  const entry = ledgerOpen('request', kind === 'socket' ? ledgerLink(hookCause(true), { exact: request, request }) : null, LEDGER_TASK + 1);
  source.addEventListener('open', () => ledgerRun(entry), { once: true });
  source.addEventListener('error', () => ledgerCancel(entry), { once: true });
}

/**
 * Wraps a constructor, so that our listeners come before the page's.
 * @param {string} name
 * @param {(made: any) => void} adopt
 */
function hookConstructor(name, adopt) {
  const native = Reflect.get(window, name);
  if (!native) return;
  /** @type {ProxyHandler<any>} */
  const handler = {
    construct(_, args, target) {
      const made = Reflect.construct(native, args, target);
      adopt(made);
      return made;
    },
  };
  Reflect.set(window, name, (native.prototype.constructor = new Proxy(native, handler)));
}

/** @param {MessageEvent} event */
function channelOnWindowMessage(event) {
  restCount();
  // A window posts to itself in order to run a task.
  if (!event.isTrusted || event.source === window) return;
  if (!isForeignFrame()) channelHear('another window', event.data);
  else if (event.source === parent) ledgerTell({ part: { asked: true } });
}

function hookChannels() {
  hookConstructor('WebSocket', (socket) => channelConnect(socket, 'socket'));
  hookConstructor('EventSource', (stream) => channelConnect(stream, 'stream'));
  hookConstructor('Worker', (worker) => channelOpen(worker, 'a worker'));
  hookConstructor('SharedWorker', (worker) => channelOpen(worker.port, 'a worker'));
  hookConstructor('BroadcastChannel', (channel) => channelOpen(channel, 'a broadcast'));
  // A listener on navigator.serviceWorker would change when messages are delivered, so add ours only once the page posts one.
  hook(globalThis.ServiceWorker?.prototype, 'postMessage', (native, self, args) => {
    channelOpen(navigator.serviceWorker, 'a worker');
    channelSend('a worker', args[0]);
    return callNative(native, self, args);
  });
  for (const [owner, name] of /** @type {const} */ ([[WebSocket, 'send'], [Worker, 'postMessage'], [BroadcastChannel, 'postMessage']])) {
    hook(owner.prototype, name, (native, self, args) => {
      const result = callNative(native, self, args);
      channelSend(channelNames.get(self) ?? '', args[0]);
      return result;
    });
  }
  // A stream's events have names of their own.
  hook(EventSource.prototype, 'addEventListener', (native, self, args) => {
    callNative(native, self, [args[0], channelOnMessage]);
    return callNative(native, self, args);
  });
}
