/** The signs that a field has an error: its own mark, and the messages around it. @param {any} page @param {any} field */
function errorsOf(page, field) {
  const marks = ':is([role=alert], [class*=error i], [id*=error i], [class*=danger i], [class*=invalid i])';
  const message = page.locator(`${marks}:not(button, [class*="invalid:"], :has(input, select, textarea))`);
  const messages = around(field).and(message).or(around(field).locator(message));
  const marked = field.and(page.locator('[aria-invalid=true], :user-invalid, .invalid, .is-invalid, .error'));
  return marked.or(messages.filter({ hasText: /\w/, visible: true }));
}
