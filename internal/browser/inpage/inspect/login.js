// The login form, for the built-in resolver.

/** The fields and the button of the page's one login form. */
function inspectLogin() {
  const fields = visibleUnder([document], 'input:is([type=text],[type=email],[type=tel],[type=password],:not([type]))');
  const passwords = fields.filter(isPasswordField);
  if (passwords.length !== 1) return null;
  const [password] = passwords;
  const buttonsIn = (/** @type {Element} */ el) => visibleUnder([el], 'button,input:is([type=submit],[type=button]),[role=button]');
  const logsIn = (/** @type {Element} */ el) => /^\W*((log|sign)[ -]?(in|on)|continue|submit|enter)\W*$/i.test(nameOf(el));
  const form = closestAcross(password, 'form') ?? selfAndAncestors(password).find((above) => buttonsIn(above).some(logsIn));
  const inForm = new Set(form ? selectDeep(form, 'input') : []);
  const users = fields.filter((el) => el !== password && inForm.has(el));
  if (!form || users.length !== 1) return null;
  const named = buttonsIn(form).filter(logsIn);
  const submits = buttonsIn(form).filter((el) => matchesCSS(el, '[type=submit],button:not([type])'));
  const [submit, other] = named.length === 1 ? named : submits;
  if (submit && /sign[ -]?up|register|create|change|save/i.test(nameOf(submit))) return null;
  return { user: chooseLocator(users[0]), password: chooseLocator(password), submit: submit && !other ? chooseLocator(submit) : null };
}
