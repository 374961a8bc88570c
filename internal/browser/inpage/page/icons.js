// What the picture on a control without words is called.

/** The class by which an icon set names a picture: fa-trash, bi-x-lg, el-icon-delete, trash-icon. */
const ICON_CLASS = /^(?:fa|bi|bx[sl]?|i|ion|la|mdi|ph|pi|ri|ti|uil|feather|lucide|(?:[a-z]+-)?[a-z]*icons?)(?:--?|_)([a-z][\w-]*)$|^([a-z]{4,})-icon$/i;
/** Words in such a class that give a size or a style, and do not name the picture. */
const ICON_MANNERS = `brands btn button container duotone fill filled fw inline large left lg light md only outline outlined pulse
  regular right sharp sm small solid spin thin wrapper xl xs`;

/**
 * @typedef {object} Icon
 * @property {string} name
 * @property {Element} part what draws it
 * @property {string} [css] what finds that part by this name
 */

/** The icon that el is or holds, by what it reads as or else by its markup. @param {Element} el @returns {Icon | null} */
function iconOf(el) {
  const parts = [el, ...selectDrawn(el, '*').slice(0, 12)].filter((part) => isDrawn(part) || tagOf(part) === 'use');
  for (const clue of ICON_CLUES) {
    for (const part of parts) {
      const found = clue(part, part === el);
      if (found?.name) return { ...found, part };
    }
  }
  return null;
}

/** @type {((part: Element, isWhole: boolean) => {name: string, css?: string} | undefined)[]} The surest comes first. */
const ICON_CLUES = [
  (part) => ({ name: iconNameOf(part) }),
  (part, isWhole) => {
    const marks = ['data-icon', 'data-lucide', 'data-feather', 'icon'];
    if (!isWhole && (tagOf(part) === 'svg' || /icon/.test(tagOf(part)))) marks.push('name', ...findSettings.testIdAttributes);
    const mark = marks.find((name) => attrOf(part, name));
    const name = mark && attrOf(part, mark);
    return name ? { name, css: `[${mark}=${quoteJS(name, '"')}]` } : undefined;
  },
  (part) => {
    const name = listHas('use img image', tagOf(part)) ? pictureNameOf(part) : '';
    const link = ['href', 'src'].find((each) => attrOf(part, each));
    return { name: name.replace(/\.\w{3,4}$/, ''), css: link && `[${link}*=${quoteJS(name, '"')}]` };
  },
  (part) => {
    const named = (attrOf(part, 'class')?.split(/\s+/) ?? []).map((each) => ({ name: ICON_CLASS.exec(each)?.slice(1).join('') ?? '', css: `.${CSS.escape(each)}` }));
    return named.find(({ name }) => name && !listHas(ICON_MANNERS, name));
  },
  (part) => {
    const name = listHas('i svg', tagOf(part)) ? stableClassesOf(part).find((each) => !/icon|svg/i.test(each)) : undefined;
    return name ? { name, css: `.${name}` } : undefined;
  },
];

/** The name of the file or the symbol that el draws, or ''. @param {Element} el */
function pictureNameOf(el) {
  const url = maskSecrets(attrOf(el, 'src') ?? attrOf(el, 'href') ?? attrOf(el, 'xlink:href') ?? '');
  return /^(data|blob):/.test(url) ? '' : (url.split('?')[0].split(/[/#]/).pop() ?? '');
}
