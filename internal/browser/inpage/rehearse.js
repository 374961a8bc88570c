/**
 * Goes through the common operations on a form that is then removed. In a spare
 * tab, this compiles our code and loads fonts and styles before a test needs them.
 */
function rehearse() {
  const form = document.body.appendChild(document.createElement('form'));
  form.innerHTML = '<h1>a</h1><label>a <input></label><button>a</button>';
  /** @type {(method: string, part: LocatorPart, ...args: unknown[]) => unknown} */
  const play = (method, part, ...args) => attempt({ method, parts: [part], args, options: {}, token: 0 });
  const text = { text: 'a' };
  play('aim', { kind: 'role', value: 'button', text }, { enabled: true, guard: '' });
  play('toBeEditable', { kind: 'label', text });
  play('toHaveText', { kind: 'role', value: 'heading' }, 'a');
  play('toHaveCount', { kind: 'text', text }, 3);
  form.remove();
}
