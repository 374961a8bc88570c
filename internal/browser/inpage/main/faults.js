// The ways in which an input can go wrong without a request: its handler throws, or the browser refuses its form.

/** The page is asking whether a form is valid, and nothing is being submitted. */
let faultsOnlyAsking = false;
/** @type {Owner | undefined} The input that has sent the page elsewhere. What is thrown from then on is of no account to the next page. */
let faultsLeaving;

/** @param {unknown} thrown */
function faultsThrown(thrown) {
  const cause = hookCause();
  if (!cause || cause.owner === faultsLeaving || cause.origin === 'load' || cause.origin === 'pointing' || (thrown instanceof DOMException && thrown.name === 'AbortError')) return;
  ledgerReport(cause, { threw: thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : 'an exception' });
}

/** @param {Event} event */
function faultsOnEvent(event) {
  if (!event.isTrusted) return;
  if (event instanceof ErrorEvent) {
    if (event.error) faultsThrown(event.error); // the browser's own warnings have none
  } else if (event instanceof PromiseRejectionEvent) {
    faultsThrown(event.reason);
  } else if (event.type === 'submit') {
    ledgerReport(hookCause(true), { submitted: true });
  } else if (event.type === 'invalid' && !faultsOnlyAsking) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const label = field.labels?.[0]?.textContent?.trim() || field.name || field.localName;
    if (hookCause()?.origin !== 'load') ledgerReport(hookCause(), { refused: `${label.slice(0, 60)} is ${field.validity?.valueMissing ? 'required' : 'not valid'}` });
  }
}

function hookFaults() {
  /** @type {any} */ (window).navigation?.addEventListener('navigate', (/** @type {{ destination: { sameDocument: boolean }, downloadRequest: string | null }} */ event) => {
    if (!event.destination.sameDocument && event.downloadRequest === null) faultsLeaving = hookCause(true)?.owner;
  });
  for (const type of ['navigateerror', 'currententrychange']) /** @type {any} */ (window).navigation?.addEventListener(type, () => (faultsLeaving = undefined));
  for (const type of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement, ElementInternals]) {
    hook(type.prototype, 'checkValidity', (native, self, args) => {
      faultsOnlyAsking = true;
      try {
        return callNative(native, self, args);
      } finally {
        faultsOnlyAsking = false;
      }
    });
  }
}
