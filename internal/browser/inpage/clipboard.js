// Carries a test's clipboard between Go and clipboard/main.js, which runs in the page's own world.

/** @param {Event} event */
function clipboardOnCopied(event) {
  event.stopImmediatePropagation();
  notify({ clipboard: /** @type {CustomEvent} */ (event).detail });
}

function clipboardListen() {
  addEventListener('prettyplay:copied', clipboardOnCopied, true);
}

/** @param {string} detail What some document of the test has copied, as JSON. */
function clipboardShare(detail) {
  dispatchEvent(new CustomEvent('prettyplay:clipboard', { detail }));
}

clipboardListen();
new MutationObserver(clipboardListen).observe(document, { childList: true }); // document.open() drops all listeners
