/** The texts as they stand on the screen, in a grid that moves its rows without reordering them. @param {any} cells */
async function topDown(cells) {
  const texts = await cells.allInnerTexts();
  const boxes = await Promise.all([...texts.keys()].map((i) => cells.nth(i).boundingBox()));
  return [...texts.keys()].sort((a, b) => boxes[a].y - boxes[b].y).map((i) => texts[i]);
}
