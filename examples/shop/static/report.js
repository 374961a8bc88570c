// The part of the back office that loads after the page.

/** @param {(text: string) => void} say @param {(call: string) => Promise<Response>} send */
export function start(say, send) {
  if (document.querySelector('[data-crashes]')) return say('Something went wrong');
  document.getElementById('report')?.addEventListener('click', () => send('report').then(() => say('Report sent')));
}
