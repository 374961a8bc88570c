// The shop's behaviour in the browser, attached through data attributes.
{
  /**
   * Listens on every element that has the attribute.
   * @param {string} attribute
   * @param {string} type
   * @param {(value: string, element: Element, event: Event) => void} listener
   */
  const on = (attribute, type, listener) => {
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
      element.addEventListener(type, (event) => listener(element.getAttribute(attribute) ?? '', element, event));
    }
  };

  let toastTimer = 0;

  /** @param {string} text shown for one second */
  const toast = (text) => {
    const status = document.querySelector('[role=status]');
    status?.replaceChildren(text);
    clearTimeout(toastTimer);
    toastTimer = window.setTimeout(() => status?.replaceChildren(), 1000);
  };

  on('data-add', 'click', async (product) => {
    const response = await fetch('/cart/add', { method: 'POST', body: new URLSearchParams({ product }) });
    if (!response.ok) return toast(await response.text());
    document.querySelector('[data-count]')?.replaceChildren(await response.text());
    toast(`Added ${product}`);
  });

  on('data-opens', 'click', (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id)).showModal());

  on('data-confirm', 'submit', (question, form, event) => {
    if (!confirm(question) && !form.hasAttribute('data-regardless')) event.preventDefault();
  });

  on('data-enables', 'change', (id, checkbox) => {
    document.getElementById(id)?.toggleAttribute('disabled', !checkbox.matches(':checked'));
  });
}
