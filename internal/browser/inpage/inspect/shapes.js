// What an SVG icon is a picture of, for the few shapes that everybody calls alike and that pages often leave unnamed.

/** An icon is sampled on a grid of this many points each way. */
const SHAPE_GRID = 24;
/** @type {Map<string, string>} By the markup of the drawing. */
const knownShapes = new Map();

/** Returns "more" for three dots, "menu" for three bars, "close" for a cross, "plus", or ''. @param {Element} el that holds the icon */
function shapeNameOf(el) {
  const [drawing, second] = selectDrawn(el, 'svg').filter(isShown);
  if (!(drawing instanceof SVGSVGElement) || second || drawing.innerHTML.length > 1500 || drawing.querySelector('[transform]')) return '';
  if (!knownShapes.has(drawing.innerHTML)) knownShapes.set(drawing.innerHTML, nameOfInk(inkOfDrawing(drawing)));
  return knownShapes.get(drawing.innerHTML) ?? '';
}

/** The points of the grid that a drawing paints. @param {SVGSVGElement} drawing @returns {Spot[]} */
function inkOfDrawing(drawing) {
  const { x: left, y: top, width, height } = drawing.viewBox.baseVal?.width ? drawing.viewBox.baseVal : drawing.getBBox();
  const step = Math.max(width, height) / SHAPE_GRID;
  const parts = [...drawing.querySelectorAll(':not(defs *, clipPath *, mask *)')].filter((part) => part instanceof SVGGeometryElement)
    .map((part) => ({ part, fills: styleOf(part).fill !== 'none', strokes: styleOf(part).stroke !== 'none' }));
  const grid = Array.from({ length: SHAPE_GRID ** 2 }, (_, i) => ({ x: i % SHAPE_GRID, y: Math.floor(i / SHAPE_GRID) }));
  return grid.filter(({ x, y }) => {
    const point = new DOMPoint(left + (x + 0.5) * step, top + (y + 0.5) * step);
    return parts.some(({ part, fills, strokes }) => (fills && part.isPointInFill(point)) || (strokes && part.isPointInStroke(point)));
  });
}

/** @param {Spot[]} ink */
function nameOfInk(ink) {
  if (ink.length === 0) return '';
  const [across, down] = [ink.map(({ x }) => x), ink.map(({ y }) => y)].map((all) => {
    const lines = new Set(all);
    const [first, last] = [Math.min(...lines), Math.max(...lines)];
    return { middle: (first + last) / 2, size: last - first + 1, inked: lines.size, bands: [...lines].filter((line) => !lines.has(line - 1)).length };
  });
  const isSolid = ink.length >= 0.6 * across.inked * down.inked;
  if (across.bands * down.bands === 3 && isSolid) {
    const [along, beside] = across.bands === 3 ? [across, down] : [down, across];
    if (beside.size <= 0.6 * along.inked) return 'more';
    return along === down && ink.length >= 0.85 * across.inked * down.inked ? 'menu' : '';
  }
  if (across.bands * down.bands !== 1 || Math.abs(across.size - down.size) > 1 || isSolid) return '';
  const offsets = ink.map(({ x, y }) => [x - across.middle, y - down.middle]);
  const slack = across.size / 5;
  if (offsets.every(([x, y]) => Math.min(Math.abs(x), Math.abs(y)) <= slack / 1.5)) return 'plus';
  const quarters = new Set(offsets.filter(([x]) => Math.abs(x) > 1.5 * slack).map(([x, y]) => `${x > 0} ${y > 0}`));
  return quarters.size === 4 && offsets.every(([x, y]) => Math.abs(Math.abs(x) - Math.abs(y)) <= slack) ? 'close' : '';
}
