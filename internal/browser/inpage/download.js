// The browser tells of a download only once its answer has begun. This tells that a link has asked for one.
/** @type {any} */ (globalThis).navigation?.addEventListener('navigate', (/** @type {{ downloadRequest: string | null, destination: { url: string } }} */ event) => {
  if (event.downloadRequest !== null) notify({ download: true, url: event.destination.url });
});

// A frame's first, empty document has no such event.
addEventListener('click', (event) => {
  if (/** @type {any} */ (globalThis).navigation?.currentEntry !== null || event.defaultPrevented) return;
  if (event.composedPath().some((node) => node instanceof Element && node.matches('a[download][href]'))) notify({ download: true });
});
