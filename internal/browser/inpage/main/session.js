// Runs by itself in the first document after a session is restored, before the app's own scripts.

/**
 * @param {string} origin
 * @param {{ name: string, value: string }[]} items
 */
function restoreSessionStorage(origin, items) {
  if (window !== top || window.origin !== origin) return;
  sessionStorage.clear();
  for (const { name, value } of items) sessionStorage.setItem(name, value);
}
