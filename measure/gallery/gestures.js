// Notes the input that a page gets, as the gestures by which a person would give it.
{
  /** @type {string[]} */
  const gestures = Object.assign(window, { gestures: [] }).gestures;
  const SEGMENT = '[role=spinbutton]:not(input)';
  let pressed = '';
  /** @type {unknown} The field that has been clicked or typed into last. */
  let entered;
  /** @param {Element} el */
  const middle = (el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    return `${x + width / 2} ${y + height / 2}`;
  };
  /** @param {string} type @param {(event: any, target: any) => void} note */
  const on = (type, note) => addEventListener(type, (event) => note(event, event.composedPath()[0]), true);

  on('pointerdown', (event, target) => {
    [pressed, entered] = [`${event.clientX} ${event.clientY}`, target];
    gestures.push(`${event.button === 2 ? 'rightclick' : 'click'} ${pressed}`);
  });
  for (const type of ['pointerup', 'drop']) {
    on(type, (event) => {
      const at = `${event.clientX} ${event.clientY}`;
      if (at !== pressed) gestures.splice(-1, 1, `drag ${pressed} ${at}`);
    });
  }
  on('wheel', () => Object.assign(window, { gestures: [] })); // how far a person would turn it cannot be told
  on('dblclick', () => gestures.splice(-2, 2, `dblclick ${pressed}`));
  on('keydown', (event, target) => {
    if (event.isTrusted && event.key.length === 1 && target.matches(SEGMENT)) {
      if (!gestures.at(-1)?.startsWith('type ')) gestures.push(`click ${middle(target)}`);
      gestures.push(`type ${event.key}`);
    }
    if (!event.isTrusted || event.key.length === 1 || /Control|Shift|Backspace|Delete/.test(event.key)) return;
    if (target !== entered && target.matches('[role=slider], [type=range]')) gestures.push(`click ${middle(target)}`);
    entered = target;
    gestures.push(`press ${event.key}`);
  });
  on('input', (event, target) => {
    if (target instanceof HTMLSelectElement) gestures.push(`choose ${middle(target)} ${target.selectedOptions[0].label}`);
    if (!event.isTrusted || !(event instanceof InputEvent) || target.matches(SEGMENT)) return;
    if (target !== entered) gestures.push(`click ${middle(target)}`);
    else if (gestures.at(-2) === 'press Control+a') gestures.splice(-2);
    entered = target;
    const text = target.value ?? target.innerText;
    gestures.push('press Control+a', text ? `type ${text}` : 'press Backspace');
  });
}
