// Reads and writes an origin's storage, in the shapes of Playwright's storage state.

/** @typedef {{ name: string, value: string }} StoredItem */
/** @typedef {{ localStorage: StoredItem[], indexedDB?: any[] }} OriginState */

/** @type {{ value?: unknown, error?: string } | null} What the last job came to, or null while it runs. */
let storageOutcome = null;

/**
 * Starts reading the origin's storage, or replacing it with state. storageResult has the outcome.
 * @param {OriginState | null} state
 */
function storageStart(state) {
  storageOutcome = null;
  (state ? storageReplace(state) : storageCollect())
    .then((value) => (storageOutcome = { value }))
    .catch((error) => (storageOutcome = { error: String(error) }))
    .finally(() => notify({}));
}

function storageResult() {
  return storageOutcome;
}

/** @param {Storage} [storage] */
function storageItems(storage = sessionStorage) {
  return Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '')
    .sort()
    .map((name) => ({ name, value: storage.getItem(name) }));
}

/** @param {IDBRequest} request @returns {Promise<any>} */
function storageAwait(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string | string[] | null} path */
function storageKeyPath(path) {
  return Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined };
}

const storageCollect = async () => {
  const databases = [];
  for (const { name } of await indexedDB.databases()) {
    /** @type {IDBDatabase} */
    const db = await storageAwait(indexedDB.open(name ?? ''));
    const stores = [];
    for (const storeName of db.objectStoreNames) stores.push(await storageCollectStore(db.transaction(storeName).objectStore(storeName)));
    db.close();
    databases.push({ name, version: db.version, stores });
  }
  return { localStorage: storageItems(localStorage), indexedDB: databases };
};

/** @param {IDBObjectStore} store */
const storageCollectStore = async (store) => {
  const indexes = [...store.indexNames].map((name) => {
    const { keyPath, multiEntry, unique } = store.index(name);
    return { name, ...storageKeyPath(keyPath), multiEntry, unique };
  });
  const [keys, values] = await Promise.all([storageAwait(store.getAllKeys()), storageAwait(store.getAll())]);
  const records = [];
  for (const [i, value] of values.entries()) {
    try {
      records.push({ ...(store.keyPath === null && (await storageField('key', keys[i]))), ...(await storageField('value', value)) });
    } catch (error) {
      if (error !== STORAGE_LOCKED) throw error;
    }
  }
  return { name: store.name, autoIncrement: store.autoIncrement, ...storageKeyPath(store.keyPath), records, indexes };
};

/** Thrown for a value that the browser does not let out, such as a key that is not extractable. */
const STORAGE_LOCKED = new Error('locked');

/** @type {Record<string, any>} */
const STORAGE_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array, ui32: Uint32Array,
  f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array, view: DataView,
};

/** @type {Record<string, unknown>} The values that JSON lacks. */
const STORAGE_WORDS = { undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 };

/** Gives a value as it is if JSON can hold it, and otherwise encoded. @param {string} name @param {any} stored */
const storageField = async (name, stored) => {
  // Firefox shows this world a filtered view of the page's objects.
  const value = ('wrappedJSObject' in window && stored?.wrappedJSObject) || stored;
  const walk = { seen: new Map(), plain: true };
  const encoded = await storageEncode(value, walk);
  return walk.plain ? { [name]: value } : { [`${name}Encoded`]: encoded };
};

/** Firefox lets this world pass the page's bytes on, but not read them. @param {BlobPart} bytes @returns {Promise<string>} */
function storageBase64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/** @param {any} v @param {{ seen: Map<unknown, number>, plain: boolean }} walk @returns {Promise<unknown>} */
const storageEncode = async (v, walk) => {
  const word = Object.keys(STORAGE_WORDS).find((name) => Object.is(STORAGE_WORDS[name], v));
  if (!word && typeof v !== 'object' && typeof v !== 'bigint') return v;
  // Not instanceof, since in Firefox the value is made of the page's classes.
  const kind = Object.prototype.toString.call(v).slice(8, -1);
  const isPlain = v === null || (!word && !walk.seen.has(v) && (kind === 'Array' || kind === 'Object'));
  walk.plain &&= isPlain;
  if (word) return { v: word };
  if (typeof v === 'bigint') return { bi: String(v) };
  if (kind === 'Date') return { d: v.toJSON() };
  if (kind === 'RegExp') return { r: { p: v.source, f: v.flags } };
  if (kind === 'ArrayBuffer') return { ab: { b: await storageBase64(v) } };
  if (kind === 'Blob' || kind === 'File') return { blob: { b: await storageBase64(v), type: v.type, name: v.name } };
  const k = Object.keys(STORAGE_ARRAYS).find((short) => STORAGE_ARRAYS[short].name === kind);
  if (k) return { ta: { b: await storageBase64(v), k } };
  if (walk.seen.has(v)) return { ref: walk.seen.get(v) };
  if (!isPlain && kind !== 'Map' && kind !== 'Set') throw STORAGE_LOCKED;
  const id = walk.seen.size + 1;
  walk.seen.set(v, id);
  const items = [];
  if (Symbol.iterator in v) {
    for (const item of v) items.push(await storageEncode(item, walk));
    return { [kind === 'Array' ? 'a' : kind.toLowerCase()]: items, id };
  }
  for (const k of Object.keys(v)) items.push({ k, v: await storageEncode(v[k], walk) });
  return { o: items, id };
};

/** @param {any} e @param {Map<number, unknown>} seen @returns {any} */
function storageDecode(e, seen = new Map()) {
  if (typeof e !== 'object' || e === null) return e;
  const bytes = () => Uint8Array.from(atob((e.ab ?? e.ta ?? e.blob).b), (c) => c.charCodeAt(0)).buffer;
  if ('v' in e) return STORAGE_WORDS[e.v];
  if ('bi' in e) return BigInt(e.bi);
  if ('d' in e) return new Date(e.d ?? NaN);
  if (e.r) return new RegExp(e.r.p, e.r.f);
  if (e.ab) return bytes();
  if (e.ta) return new STORAGE_ARRAYS[e.ta.k](bytes());
  if (e.blob) return e.blob.name === undefined ? new Blob([bytes()], e.blob) : new File([bytes()], e.blob.name, e.blob);
  if ('ref' in e) return seen.get(e.ref);
  /** @type {any} */
  const value = e.a ? [] : e.map ? new Map() : e.set ? new Set() : {};
  seen.set(e.id, value);
  for (const item of e.a ?? e.map ?? e.set ?? e.o) {
    const decoded = storageDecode(e.o ? item.v : item, seen);
    if (e.a) value.push(decoded);
    else if (e.map) value.set(decoded[0], decoded[1]);
    else if (e.set) value.add(decoded);
    else Object.defineProperty(value, item.k, { value: decoded, enumerable: true });
  }
  return value;
}

/** @param {OriginState} state */
const storageReplace = async (state) => {
  localStorage.clear();
  for (const { name, value } of state.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name } of await indexedDB.databases()) await storageAwait(indexedDB.deleteDatabase(name ?? ''));
  for (const { name, version, stores } of state.indexedDB ?? []) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const saved of stores) {
        const store = opening.result.createObjectStore(saved.name, { autoIncrement: saved.autoIncrement, keyPath: saved.keyPathArray ?? saved.keyPath });
        for (const index of saved.indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
        /** @param {any} record @param {string} field */
        const read = (record, field) => (field in record ? record[field] : storageDecode(record[`${field}Encoded`]));
        for (const record of saved.records ?? []) store.put(read(record, 'value'), read(record, 'key'));
      }
    };
    (await storageAwait(opening)).close();
  }
};
