const SHORTEST_GAP_MS = 3_000;
const LONGEST_GAP_MS = 5_000;
const BLINK_MS = 220;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Makes the page's face blink. An endless CSS animation would keep a phone drawing between blinks too. */
export function keepBlinking() {
  const gapMs = SHORTEST_GAP_MS + Math.random() * (LONGEST_GAP_MS - SHORTEST_GAP_MS);
  setTimeout(() => {
    // The companion's face may have moved to its small window.
    const page = window.documentPictureInPicture?.window?.document ?? document;
    const eyes = reducedMotion.matches ? null : page.querySelector(".face:not([data-state=asleep]) .face-eyes");
    eyes?.animate({ transform: ["none", "scaleY(0.08)", "none"] }, BLINK_MS);
    keepBlinking();
  }, gapMs);
}
