// Tells that the page wants to leave. WebDriver BiDi says so only once the navigation has
// started, which a beforeunload listener puts off. It runs in the isolated world.
(() => {
  const navigation = window === top ? Reflect.get(globalThis, 'navigation') : undefined;
  const notify = Reflect.get(globalThis, 'prettyplayNotify');
  navigation?.addEventListener('navigate', (/** @type {{ destination: { url: string, sameDocument: boolean }, downloadRequest: string | null }} */ event) => {
    if (!event.destination.sameDocument && event.downloadRequest === null) notify(`leave ${event.destination.url}`);
  });
  navigation?.addEventListener('navigateerror', () => notify('stay'));
})();
