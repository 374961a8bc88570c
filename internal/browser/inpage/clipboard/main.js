// Gives each test a clipboard of its own, although a browser has one for all its contexts.
//
// This runs in the page's own world. It notes what the page copies, and lets the
// copy through. A paste goes through too if the browser still holds just that.
// Otherwise the page is given the test's own content. Nothing here writes to the
// browser's clipboard, which may be the desktop's.

/** @typedef {Record<string, string>} Clip Content by MIME type. That of an image is in base64. */

/** @type {Clip} */
let clipOwn = {};
/** @type {(() => void) | undefined} Notes the latest state of the copy event under way. */
let clipNoteCopy;

const clipDispatch = dispatchEvent.bind(window);
const clipSoon = queueMicrotask.bind(window);
const clipToJSON = JSON.stringify;

/** @param {Clip} clip */
function clipSet(clip) {
  const detail = clipToJSON(clip);
  if (detail === clipToJSON(clipOwn)) return;
  clipOwn = clip;
  clipDispatch(new CustomEvent('prettyplay:copied', { detail }));
}

/** @param {Event} event */
function clipOnShared(event) {
  event.stopImmediatePropagation(); // the page may have no right to read it
  clipOwn = JSON.parse(/** @type {CustomEvent} */ (event).detail);
}

/** @param {DataTransfer} data @returns {Clip | undefined} */
function clipOfTransfer(data) {
  const types = data.types.filter((type) => type !== 'Files');
  return types.length > 0 ? Object.fromEntries(types.map((type) => [type, data.getData(type)])) : undefined;
}

/** @returns {Clip | undefined} What the browser would copy, if anything. */
function clipOfSelection() {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const selection = getSelection();
  let text = String(selection ?? '');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.type === 'password') return undefined;
    // A field for an e-mail address or a number does not tell its selection.
    text = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) || text;
  }
  return text || selection?.isCollapsed === false ? { 'text/plain': text } : undefined;
}

/** @param {Event} event */
function clipOnCopy(event) {
  const data = /** @type {ClipboardEvent} */ (event).clipboardData;
  if (!event.isTrusted || !data) return;
  const before = clipOwn;
  // Any of the page's listeners may be the last, so the outcome is noted again after each change.
  clipNoteCopy = () => {
    if (event.eventPhase === Event.NONE) return;
    const [written, selected] = [clipOfTransfer(data), clipOfSelection()];
    clipSoon(() => clipSet((event.defaultPrevented ? written : selected) ?? before));
  };
  clipNoteCopy();
  addEventListener(event.type, clipNoteCopy, { once: true });
}

/** @param {string} type */
function clipIsImage(type) {
  return type.startsWith('image/');
}

/** @param {string} type */
function clipFile(type) {
  const content = clipIsImage(type) ? Uint8Array.from(atob(clipOwn[type]), (c) => c.charCodeAt(0)) : clipOwn[type];
  return new File([content], type.replace('/', '.'), { type });
}

/**
 * Reports whether the browser holds what this test copied. It rewrites markup, images and white space, so those are no proof.
 * @param {DataTransfer} data
 */
function clipIsOwn(data) {
  const words = (text = '') => text.replace(/\s+/g, ' ').trim();
  const types = Object.keys(clipOwn).filter((type) => type !== 'text/html');
  return types.length > 0 && [...types, 'text/plain'].every((type) => words(data.getData(type)) === words(clipOwn[type]));
}

/** @param {Event} event */
function clipOnPaste(event) {
  const shared = /** @type {ClipboardEvent} */ (event).clipboardData;
  if (!event.isTrusted || !shared || clipIsOwn(shared)) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  const data = new DataTransfer();
  for (const [type, content] of Object.entries(clipOwn)) {
    if (clipIsImage(type)) data.items.add(clipFile(type));
    else data.setData(type, content);
  }
  const paste = new ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true });
  Object.defineProperty(paste, 'clipboardData', { value: data }); // Firefox ignores the constructor's
  const [target] = event.composedPath();
  if (!target.dispatchEvent(paste)) return;
  const { 'text/html': html, 'text/plain': text } = clipOwn;
  if (html && target instanceof HTMLElement && target.isContentEditable) document.execCommand('insertHTML', false, html);
  else if (text) document.execCommand('insertText', false, text);
}

/** @param {ClipboardItem | undefined} item @returns {Promise<Clip>} */
async function clipOfItem(item) {
  /** @type {Clip} */
  const clip = {};
  if (!item) return clip;
  for (const type of item.types) {
    const blob = await item.getType(type);
    clip[type] = clipIsImage(type) ? btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join('')) : await blob.text();
  }
  return clip;
}

/**
 * Notes a write at once, since a paste may come before the browser has confirmed it.
 * @param {Promise<void>} writing
 * @param {Clip | Promise<Clip>} content
 */
async function clipWrite(writing, content) {
  const before = clipOwn;
  const [written] = await Promise.allSettled([writing, Promise.resolve(content).then(clipSet)]);
  if (written.status === 'fulfilled') return;
  clipSet(before);
  throw written.reason;
}

function clipListen() {
  addEventListener('copy', clipOnCopy, true);
  addEventListener('cut', clipOnCopy, true);
  addEventListener('paste', clipOnPaste, true);
  addEventListener('prettyplay:clipboard', clipOnShared, true);
}

function clipHookAll() {
  clipListen();
  new MutationObserver(clipListen).observe(document, { childList: true }); // document.open() drops all listeners
  hook(DataTransfer.prototype, 'setData', (native, self, args) => [callNative(native, self, args), clipNoteCopy?.()][0]);
  // The browser is still asked, so that it can refuse.
  const api = globalThis.Clipboard?.prototype;
  hook(api, 'writeText', (native, self, args) => clipWrite(callNative(native, self, args), { 'text/plain': String(args[0]) }));
  hook(api, 'write', (native, self, args) => clipWrite(callNative(native, self, args), clipOfItem(args[0]?.[0])));
  hook(api, 'readText', (native, self, args) => callNative(native, self, args).then(() => clipOwn['text/plain'] ?? ''));
  hook(api, 'read', async (native, self, args) => {
    await callNative(native, self, args);
    const files = Object.keys(clipOwn).filter((type) => ClipboardItem.supports(type)).map((type) => [type, clipFile(type)]);
    return files.length > 0 ? [new ClipboardItem(Object.fromEntries(files))] : [];
  });
}

if (!(HOOKED in DataTransfer.prototype.setData)) clipHookAll();
