// Sorts the tests that were appended to the report, adds up their totals, lists their
// failures and filters them. Text only ever enters the page through textContent.

/** Only this many tests start expanded, so that a long list of failures can be seen at a glance. */
const mostOpen = 5;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLElement} test @param {string} name */
const figure = (test, name) => Number(test.dataset[name] ?? 0);

/** @param {HTMLElement} test @param {string} selector */
const textOf = (test, selector) => Array.from(test.querySelectorAll(selector), (e) => e.textContent).join('\n');

/** @param {HTMLElement} test */
const isRed = (test) => test.dataset.result === 'failed' || test.dataset.result === 'unfinished';

/** @param {number} n */
const digits = (n) => n.toLocaleString('en');

/** @param {number} ms */
function spellTime(ms) {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

/** @param {Record<string, number>} counts */
const spellCounts = (counts, between = ' · ') =>
  Object.entries(counts).filter(([, n]) => n > 0).map(([name, n]) => `${digits(n)} ${name}`).join(between);

/** @param {number} n @param {string} noun */
const counted = (n, noun) => `${digits(n)} ${noun}${n === 1 ? '' : 's'}`;

/** Keeps the latest section of each test, and puts failures first. */
function arrange() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const latest = new Map();
  for (const test of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll('.test'))) {
    test.remove();
    latest.set(test.id, test);
  }
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  const tests = Array.from(latest.values(), (test) => ({ test, pkg: textOf(test, '.package'), key: textOf(test, '.key') }))
    .sort((a, b) => figure(a.test, 'rank') - figure(b.test, 'rank') || byName(a.pkg, b.pkg) || byName(a.key, b.key))
    .map(({ test }) => test);
  for (const test of tests.slice(mostOpen)) test.open = false;
  document.body.append(...tests);
  return tests;
}

/** @param {HTMLDetailsElement[]} tests */
function showTotals(tests) {
  /** @param {string} name */
  const sum = (name) => tests.reduce((total, test) => total + figure(test, name), 0);
  /** @param {string} result */
  const count = (result) => tests.filter((test) => test.dataset.result === result).length;
  const red = spellCounts({ failed: count('failed'), unfinished: count('unfinished') });
  const rest = { 'with no failed step': count('unconfirmed'), partial: count('partial') };
  // Only go test knows that a test has passed.
  const confirmed = tests.length > 0 && sum('confirmed') === tests.length;
  const headline = red || (confirmed ? `${digits(count('passed'))} passed` : 'No step failed');
  const others = spellCounts(red || !confirmed ? { passed: count('passed'), ...rest } : rest);
  part('tests').textContent = headline;
  part('tests').className = red ? 'failed' : confirmed ? 'passed' : '';
  part('tests-note').textContent = red || confirmed ? others && `· ${others}` : `in ${counted(tests.length, 'test')}`;
  part('unconfirmed').hidden = confirmed;
  document.title = `${headline} · prettyplay report`;

  const sources = spellCounts({ cached: sum('cached'), generated: sum('generated'), healed: sum('healed') }, ', ');
  const figures = [counted(sum('steps'), 'step') + (sources && ` (${sources})`), spellTime(sum('ms'))];
  if (tests.some((test) => 'calls' in test.dataset)) figures.push(counted(sum('calls'), 'provider call'));
  if (sum('input') + sum('output')) figures.push(`${digits(sum('input'))} tokens in, ${digits(sum('output'))} out${sum('estimated') ? ' (estimated)' : ''}`);
  part('figures').textContent = figures.join(' · ');
  part('totals').hidden = false;

  const starts = tests.map((test) => figure(test, 'started'));
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  if (tests.length > 0) part('when').textContent = dates.formatRange(Math.min(...starts), Math.max(...starts));
}

/** @param {HTMLDetailsElement[]} tests */
function listFailures(tests) {
  const list = part('failures');
  list.append(...tests.flatMap((test) => test.querySelector('template')?.content ?? []));
  list.hidden = list.childElementCount === 0;
}

/** @typedef {{ query: string, only: string }} Filter */

/** @type {Filter} */
const noFilter = { query: '', only: '' };

/**
 * Keeps the filter in the history, so that Back restores the controls and the list together.
 * @param {HTMLDetailsElement[]} tests
 * @returns {(filter?: Filter) => void} What sets the filter, or keeps the one that the controls show.
 */
function offerFilter(tests) {
  const form = /** @type {HTMLFormElement & { query: HTMLInputElement, only: RadioNodeList }} */ (part('filter'));
  /** @type {string[] | undefined} */
  let texts;
  /** @param {number} i */
  const textAt = (i) => (texts ??= tests.map((test) => textOf(test, '.title, .group, .sentence, .failure dd, pre.failure, .bad, .place').toLowerCase()))[i];
  const apply = () => {
    const [query, only] = [form.query.value.trim().toLowerCase(), form.only.value];
    tests.forEach((test, i) => {
      const ofKind = only === '' || (only === 'failed' ? isRed(test) : figure(test, only) > 0);
      test.hidden = !ofKind || (query !== '' && !textAt(i).includes(query));
    });
    part('none').hidden = tests.length === 0 || tests.some((test) => !test.hidden);
    history.replaceState({ query: form.query.value, only }, '');
  };
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', apply);
  form.hidden = false;
  return ({ query, only } = { query: form.query.value, only: form.only.value }) => {
    form.query.value = query;
    for (const choice of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('[name=only]'))) choice.checked = choice.value === only;
    apply();
  };
}

/**
 * A step that left the page as it was borrows the picture before it.
 * @param {HTMLDetailsElement} test
 */
function sharePictures(test) {
  let before;
  for (const image of test.querySelectorAll('.page img')) {
    if (image.hasAttribute('src')) before = image;
    else for (const name of ['width', 'height', 'src']) image.setAttribute(name, before?.getAttribute(name) ?? '');
  }
}

/**
 * Shows a picture at its own size or more, with its target in sight.
 * @param {Element} shot
 */
async function enlarge(shot) {
  const [dialog, frame] = [/** @type {HTMLDialogElement} */ (part('zoom')), document.createElement('div')];
  frame.append(...shot.cloneNode(true).childNodes);
  const image = /** @type {HTMLImageElement} */ (frame.querySelector('img'));
  image.loading = 'eager';
  await image.decode();
  frame.style.width = `${Math.max(image.naturalWidth, 2 * shot.clientWidth)}px`;
  part('zoom-title').textContent = image.alt;
  part('zoom-view').replaceChildren(frame);
  dialog.showModal();
  frame.querySelector('.target')?.scrollIntoView({ block: 'center', inline: 'center' });
}

/** Opens and shows the test or step that the address names, whatever the filter. */
function followLink() {
  const named = document.getElementById(location.hash.slice(1));
  const test = named?.closest('.test');
  if (!(named instanceof HTMLDetailsElement) || !(test instanceof HTMLDetailsElement)) return;
  if (test.hidden) setFilter(noFilter);
  test.open = named.open = true;
  sharePictures(test);
  named.scrollIntoView();
}

const allTests = arrange();
showTotals(allTests);
listFailures(allTests);
const setFilter = offerFilter(allTests);
for (const test of allTests) {
  if (test.open) sharePictures(test);
  else test.addEventListener('toggle', () => sharePictures(test));
}
document.addEventListener('click', ({ target }) => {
  if (!(target instanceof Element)) return;
  const shot = target.closest('.shot');
  if (shot) void enlarge(shot);
  else if (target.matches('#zoom, #zoom-close')) /** @type {HTMLDialogElement} */ (part('zoom')).close();
  // Clicking a link to the current hash fires no popstate event.
  else if (target.closest('a')?.hash === location.hash) setTimeout(followLink);
});

// A history entry that was shown before has its own filter. A new one keeps the current filter, unless that hides its target.
addEventListener('popstate', () => {
  if (history.state) return setFilter(history.state);
  setFilter();
  followLink();
});
setFilter(history.state ?? noFilter);
if (!document.getElementById(location.hash.slice(1))?.closest('[hidden]')) followLink();

export {};
