// Roles, after WAI-ARIA 1.2 and HTML-AAM.

/** Whether a space-separated list has word. @param {string} list @param {string} word */
function listHas(list, word) {
  let words = wordSets.get(list);
  if (!words) wordSets.set(list, (words = new Set(list.split(/\s+/))));
  return words.has(word);
}

/** The lists are parsed on first use, since most documents are never searched. @type {Map<string, Set<string>>} */
const wordSets = new Map();

const ARIA_ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure
  form generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu
  menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar
  radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong
  subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`;

/** For each role, the elements that can have it without a role attribute. @type {Record<string, string>} */
const ROLE_TAGS = {
  article: 'article',
  banner: 'header',
  blockquote: 'blockquote',
  button: 'button,input',
  caption: 'caption',
  cell: 'td',
  checkbox: 'input',
  code: 'code',
  columnheader: 'th',
  combobox: 'input,select',
  complementary: 'aside',
  contentinfo: 'footer',
  definition: 'dd',
  deletion: 'del',
  dialog: 'dialog',
  document: 'html',
  emphasis: 'em',
  figure: 'figure',
  form: 'form',
  gridcell: 'td',
  group: 'details,fieldset,optgroup',
  heading: 'h1,h2,h3,h4,h5,h6',
  img: 'img,svg',
  insertion: 'ins',
  link: 'a,area',
  list: 'menu,ol,ul',
  listbox: 'datalist,select',
  listitem: 'li',
  main: 'main',
  mark: 'mark',
  math: 'math',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  radio: 'input',
  region: 'section',
  row: 'tr',
  rowgroup: 'tbody,tfoot,thead',
  rowheader: 'th',
  search: 'search',
  searchbox: 'input',
  separator: 'hr',
  slider: 'input',
  spinbutton: 'input',
  status: 'output',
  strong: 'strong',
  subscript: 'sub',
  superscript: 'sup',
  table: 'table',
  term: 'dfn,dt',
  textbox: 'input,textarea',
  time: 'time',
};

/** @type {Map<string, string> | undefined} */
let rolesByTag;

/** A selector for every element that may have role. @param {string} role */
function roleCandidatesCSS(role) {
  if (role === 'none' || role === 'presentation') return '*';
  return Object.hasOwn(ROLE_TAGS, role) ? `${ROLE_TAGS[role]},[role]` : '[role]';
}

/**
 * The role of el, or '' when it has none.
 * @param {Element} el
 * @returns {string}
 */
function roleOf(el) {
  const written = writtenRole(el);
  if (written) return isPresentational(written) && resistsPresentation(el) ? nativeRole(el) : written;
  const role = nativeRole(el);
  return (role && inheritedPresentation(el)) || role;
}

/** @param {string} role */
function isPresentational(role) {
  return role === 'none' || role === 'presentation';
}

/** The first known role in the role attribute. @param {Element} el */
function writtenRole(el) {
  const roles = attrOf(el, 'role')?.toLowerCase().split(' ');
  return roles?.find((role) => listHas(ARIA_ROLES, role.trim()))?.trim() ?? '';
}

const GLOBAL_ARIA_CSS = `[aria-atomic],[aria-busy],[aria-controls],[aria-current],[aria-describedby],[aria-details],
  [aria-dropeffect],[aria-flowto],[aria-grabbed],[aria-hidden],[aria-keyshortcuts],[aria-label],[aria-labelledby],
  [aria-live],[aria-owns],[aria-relevant],[aria-roledescription]`;

/** ARIA ignores role=none on what can take focus or carries global attributes. @param {Element} el */
function resistsPresentation(el) {
  if (matchesCSS(el, GLOBAL_ARIA_CSS)) return true;
  if (isNativelyDisabled(el)) return false;
  const focusable = 'a[href],area[href],button,details,input:not([hidden]),select,textarea';
  return matchesCSS(el, focusable) || !Number.isNaN(Number(attrOf(el, 'tabindex') ?? NaN));
}

/** The parents whose role=none passes to each part of a list or table. @type {Record<string, string>} */
const REQUIRED_PARENTS = {
  li: 'ol ul',
  dd: 'dl div',
  dt: 'dl div',
  div: 'dl',
  td: 'tr',
  th: 'tr',
  tr: 'table thead tbody tfoot',
  thead: 'table',
  tbody: 'table',
  tfoot: 'table',
};

/** @param {Element} el @returns {string} */
function inheritedPresentation(el) {
  const tag = tagOf(el);
  const parent = Object.hasOwn(REQUIRED_PARENTS, tag) && parentOf(el);
  if (!parent || !listHas(REQUIRED_PARENTS[tag], tagOf(parent))) return '';
  return oncePerPass(presentationPassedOn, parent);
}

/** @param {Element} el */
function presentationPassedOn(el) {
  const role = writtenRole(el);
  return isPresentational(role) && !resistsPresentation(el) ? role : inheritedPresentation(el);
}

const SECTIONING_CSS = `:is(article,aside,main,nav,section):not([role]),
  [role=article],[role=complementary],[role=main],[role=navigation],[role=region]`;

/** @param {Element} el @returns {string} */
function nativeRole(el) {
  const tag = tagOf(el);
  switch (tag) {
    case 'a':
    case 'area':
      return attrOf(el, 'href') === null ? '' : 'link';
    case 'header':
    case 'footer':
      if (closestAcross(el, SECTIONING_CSS)) return '';
      break;
    case 'form':
    case 'section':
      if (!matchesCSS(el, '[aria-label],[aria-labelledby]')) return '';
      break;
    case 'img':
      return attrOf(el, 'alt') === '' && !attrOf(el, 'title') && !resistsPresentation(el) ? 'presentation' : 'img';
    case 'input':
      return el instanceof HTMLInputElement ? inputRole(el) : '';
    case 'select':
      return el instanceof HTMLSelectElement && (el.multiple || el.size > 1) ? 'listbox' : 'combobox';
    case 'td': {
      const table = closestAcross(el, 'table');
      return table && listHas('grid treegrid', writtenRole(table)) ? 'gridcell' : 'cell';
    }
    case 'th':
      return headerCellRole(el);
  }
  rolesByTag ??= new Map(Object.entries(ROLE_TAGS).flatMap(([role, tags]) => tags.split(',').map((t) => [t, role])));
  return rolesByTag.get(tag) ?? '';
}

/** @param {HTMLInputElement} input */
function inputRole(input) {
  const { type } = input;
  if (listHas('button file image reset submit', type)) return 'button';
  if (type === 'checkbox' || type === 'radio') return type;
  if (type === 'hidden') return '';
  if (type === 'number') return 'spinbutton';
  if (type === 'range') return 'slider';
  if (listHas('email search tel text url', type) && input.list) return 'combobox';
  return type === 'search' ? 'searchbox' : 'textbox';
}

/** Without a scope, a header heads its row when data stands beside it. @param {Element} th */
function headerCellRole(th) {
  const scope = attrOf(th, 'scope');
  if (scope === 'row' || scope === 'rowgroup') return 'rowheader';
  if (scope === 'col' || scope === 'colgroup') return 'columnheader';
  const beside = [th.previousElementSibling, th.nextElementSibling].filter((cell) => cell !== null);
  if (!beside.length) {
    const table = closestAcross(th, 'table');
    return table instanceof HTMLTableElement && table.rows.length < 2 ? '' : 'columnheader';
  }
  const hasData = beside.some((cell) => tagOf(cell) === 'td' && (cell.childElementCount || cell.textContent?.trim()));
  return hasData ? 'rowheader' : 'columnheader';
}
