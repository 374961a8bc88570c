// The functions that Playwright calls in a page. This file is appended to the page model and the words, and shares their scope.

/** @param {Record<string, Function>} named the top-level functions of that scope */
function playwrightCalls(named) {
  /** @type {Element[] | undefined} What the locator of the check under way will find once all has faded in. */
  let soon;
  /** Whether a search since the last check has passed over something that is fading in. */
  let passedOver = false;
  return {
    ...named,

    /** @param {SearchRoot} root @param {LocatorPart} part @param {boolean} countsArriving */
    find(root, part, countsArriving) {
      // Playwright asks once for each root, and the page cannot change between those calls.
      if (!passMemory) {
        passMemory = new Map();
        Promise.resolve().then(() => (passMemory = null));
      }
      [arriving.counted, arriving.suspected] = [countsArriving, false];
      try {
        return WORD_FINDERS[part.value ?? ''](part)(root);
      } finally {
        arriving.counted = false;
        passedOver ||= arriving.suspected;
      }
    },

    /** @param {Element[]} elements */
    expectSoon(elements) {
      soon = elements;
    },

    /** @param {Element[]} elements @param {Omit<WordCheck, 'find'>} check @param {LocatorPart[] | null} parts null for the page */
    judge(elements, check, parts) {
      const [later, mayLack] = [soon, passedOver];
      [soon, passedOver] = [undefined, false];
      const find = () => {
        arriving.suspected ||= !!later;
        return (arriving.counted && later) || elements;
      };
      const sighting = judgeWord({ ...check, find: parts && find, caption: captionOfLocator(parts ?? []) });
      return { ...sighting, mayLack, received: sighting.received ?? (sighting.absent ? 'no element' : matchQuote(sighting.saw)) };
    },

    /** @param {Element[]} elements @param {LocatorPart[]} parts */
    read: (elements, parts) => ({ text: readWord(elements, captionOfLocator(parts)), count: elements.length }),

    /** @param {Element[]} frames */
    isFrameInSight: ([frame]) => framesInSight().includes(frame),
  };
}
