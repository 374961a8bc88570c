/** Where a field's messages are: what describes it, its own box, or what follows it. @param {any} field */
function around(field) {
  const fields = "descendant-or-self::*[self::input[not(@type='hidden')] or self::select or self::textarea]";
  const box = `ancestor-or-self::*[count(${fields}) < 2][not(self::form or self::main or self::body or self::html)][last()]`;
  const next = `following-sibling::*[1][not(${fields} or self::label[@for] or self::button)]`;
  const after = `${box}[self::label or not(*) or self::select]/${next}`;
  return field.locator(`xpath=id(@aria-errormessage) | id(@aria-describedby) | ${box} | ${after} | ${after}/${next}`);
}
