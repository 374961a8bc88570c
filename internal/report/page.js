// Sorts the tests that were appended to the report, adds up their totals and
// filters them. Text only ever enters the page through textContent.

/** More failures than this start closed, so that they can be seen at a glance. */
const mostOpen = 5;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLElement} test @param {string} name */
const figure = (test, name) => Number(test.dataset[name]);

/** @param {HTMLElement} test @param {string} selector */
const textOf = (test, selector) => Array.from(test.querySelectorAll(selector), (e) => e.textContent).join('\n');

/** @param {HTMLElement} test */
const hasFailed = (test) => test.classList.contains('failed');

/** @param {number} n */
const digits = (n) => n.toLocaleString('en');

/** @param {number} ms */
function spellTime(ms) {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

/** @param {Record<string, number>} counts */
const spellCounts = (counts) =>
  Object.entries(counts).filter(([, n]) => n > 0).map(([name, n]) => `${digits(n)} ${name}`).join(' · ');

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
  /** @param {string} id @param {string} value @param {string} note */
  const show = (id, value, note) => {
    part(id).textContent = value;
    part(`${id}-note`).textContent = note;
  };
  const failed = tests.filter(hasFailed).length;
  const partial = tests.filter((test) => test.classList.contains('partial')).length;
  const passed = tests.length - failed - partial;
  const headline = failed ? `${digits(failed)} failed` : `${digits(passed)} passed`;
  show('tests', headline, `of ${digits(tests.length)}${failed || partial ? `: ${spellCounts({ failed, passed, partial })}` : ''}`);
  part('tests').className = failed ? 'failed' : 'passed';
  document.title = `${headline} · prettyplay report`;

  show('steps', digits(sum('steps')), spellCounts({ cached: sum('cached'), generated: sum('generated'), healed: sum('healed') }));
  show('time', spellTime(sum('ms')), `slowest test ${spellTime(Math.max(...tests.map((test) => figure(test, 'ms'))))}`);
  const tokens = `${digits(sum('input'))} tokens in, ${digits(sum('output'))} out${sum('estimated') ? ' (estimated)' : ''}`;
  show('calls', digits(sum('calls')), sum('input') + sum('output') ? tokens : 'no tokens used');

  const starts = tests.map((test) => figure(test, 'started'));
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  part('when').textContent = dates.formatRange(Math.min(...starts), Math.max(...starts));
  part('totals').hidden = false;
}

/** @param {HTMLDetailsElement[]} tests */
function offerFilter(tests) {
  const form = /** @type {HTMLFormElement} */ (part('filter'));
  /** @type {string[] | undefined} */
  let texts;
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', () => {
    const searched = (texts ??= tests.map((test) => textOf(test, '.title, .group, .sentence, .failure, .bad').toLowerCase()));
    const fields = new FormData(form);
    const query = String(fields.get('query')).trim().toLowerCase();
    const only = String(fields.get('only'));
    tests.forEach((test, i) => {
      const ofKind = only === '' || (only === 'failed' ? hasFailed(test) : figure(test, only) > 0);
      test.hidden = !ofKind || !searched[i].includes(query);
    });
    part('none').hidden = tests.some((test) => !test.hidden);
  });
  form.hidden = false;
}

/**
 * A step that left the page as it was borrows the picture before it.
 * @param {HTMLDetailsElement} test
 */
function sharePictures(test) {
  let before = '';
  for (const image of test.querySelectorAll('img')) {
    if (image.hasAttribute('src')) before = image.src;
    else image.src = before;
  }
}

function followLink() {
  const test = document.getElementById(location.hash.slice(1));
  if (!(test instanceof HTMLDetailsElement)) return;
  test.open = true;
  test.scrollIntoView();
}

const allTests = arrange();
showTotals(allTests);
offerFilter(allTests);
for (const test of allTests) {
  if (test.open) sharePictures(test);
  else test.addEventListener('toggle', () => sharePictures(test));
}
document.addEventListener('click', ({ target }) => {
  const shot = target instanceof Element && target.closest('.shot');
  if (shot) shot.ariaPressed = String(shot.ariaPressed !== 'true');
});
addEventListener('hashchange', followLink);
followLink();

export {};
