/** Returns the size, in CSS pixels, of what a screenshot shows. */
function inspectViewport() {
  return { width: innerWidth, height: innerHeight };
}
