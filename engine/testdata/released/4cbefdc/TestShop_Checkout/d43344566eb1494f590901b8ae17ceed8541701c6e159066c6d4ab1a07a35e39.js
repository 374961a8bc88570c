// prettyplay step v1
// key: "TestShop/Checkout"
// type: "action"
// text: "type {{ params.email }} into Email"
// created: "2026-12-27"
// by: "builtin"
// step.digest: "b87fce2e9677"
// step.target: "fill textbox 'Email' field=email id=email in='fieldset Delivery' at=2/3"

async function step({ page, expect, params, secrets }) {
  await page.getByLabel('Email', { exact: true }).fill(params.email);
  // Its effect:
  await expect(
    page.getByLabel('Email', { exact: true }),
  ).toHaveValue(reformatted(params.email));
}

/**
 * Matches text as a field may show it: in another case, or with other separators.
 * @param {string} text
 */
function reformatted(text) {
  const decimal = /^\W?[\d,]+\.\d+$/.test(text);
  const short = decimal ? text.replace(/\.?0+$/, '') : text;
  const kept = [...short.replace(/[\s(),/+$€£%]|(?!^)-/g, '')].map((c, i) => {
    const set = c === '.' ? '.,/' : c.replace(/[\\\]^-]/, '\\$&');
    return i ? `[^a-z\\d${set}]*[${set}]` : `[${set}]`;
  });
  if (!kept.length) return /^[^a-z\d]*$/i;
  const end = decimal && short.includes('.') ? '0*' : '(?![.,]0*[1-9])';
  return new RegExp(`(?<![a-z\\d])0*${kept.join('')}${end}(?![a-z\\d])`, 'iu');
}
