// The browser tells of a download only once its answer has begun. This tells that a link has asked for one.
/** @type {any} */ (globalThis).navigation?.addEventListener('navigate', (/** @type {{ downloadRequest: string | null }} */ event) => {
  if (event.downloadRequest !== null) notify({ download: true });
});
