// The back office. The data attributes of its main element switch defects on.
export {};

const { dataset } = /** @type {HTMLElement} */ (document.querySelector('[data-office]'));
/** @param {string} id */
const get = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} text */
const say = (text) => get('message').replaceChildren(text);
/** @param {string} call */
const send = (call, value = '') => fetch(`/office/${call}`, { method: 'POST', body: new URLSearchParams({ value }) });

/** @param {string} id @param {number} pause @param {(value: string) => void} listener */
function afterTyping(id, pause, listener) {
  let timer = 0;
  get(id).oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => listener(get(id).value), pause);
  };
}

/** @param {string} name */
function row(name) {
  const tr = document.createElement('tr');
  tr.insertCell().append(name);
  tr.insertCell().appendChild(document.createElement('button')).append('Delete');
  return tr;
}

const stock = get('stock');
const listed = [...stock.querySelectorAll('td:first-child')].map((cell) => cell.textContent);

get('rename').onclick = async () => {
  if (!(await send('name', get('shop-name').value)).ok) say('Could not save');
};
get('refund').onclick = async () => {
  await send('token');
  if (!(await send('refund')).ok) say('Refund declined');
};
get('refresh').onclick = async () => get('takings').replaceChildren(await (await send('takings')).json());
get('open').onchange = async () => {
  if (!(await send('open')).ok) get('open').checked = false;
};

afterTyping('filter', 300, async (value) => stock.replaceChildren(...(await (await send('filter', value)).json()).map(row)));
afterTyping('notes', 600, async (value) => {
  if (!(await send('notes', value)).ok) say('Could not save');
});

get('add').onclick = async () => {
  const name = get('product').value;
  const added = stock.appendChild(row(name));
  if (!(await send('add', name)).ok) added.remove();
  else if ('twice' in dataset) stock.append(row(name));
};
stock.onclick = async (/** @type {Event} */ { target }) => {
  const tr = target instanceof HTMLButtonElement && target.closest('tr');
  if (!tr) return;
  const name = 'byPosition' in dataset ? listed[tr.sectionRowIndex] : tr.cells[0].textContent;
  tr.remove();
  if ((await send('delete', name)).ok) say(`Deleted ${name}`);
  else stock.append(tr);
};

get('carrier').onchange = () => 'resets' in dataset && setTimeout(() => (get('carrier').value = 'Post'));
get('supplier').onsubmit = async (event) => {
  event.preventDefault();
  await send('supplier');
  say('Saved');
};

import(String(dataset.module)).then((module) => module.start(say, send));
