const KEYBOARD_MIN_PX = 120;

/** Tells the CSS what a phone's keyboard leaves visible, since iOS covers the page instead of resizing it. */
export function followViewport() {
  const root = document.documentElement;
  const update = () => {
    const { height, offsetTop, scale } = visualViewport;
    if (scale > 1.01) return; // A pinch zoom shrinks the viewport too.
    root.style.setProperty("--viewport-height", `${height}px`);
    root.style.setProperty("--viewport-top", `${offsetTop}px`);
    root.toggleAttribute("data-keyboard", root.clientHeight - height > KEYBOARD_MIN_PX);
  };
  visualViewport.addEventListener("resize", update);
  visualViewport.addEventListener("scroll", update);
}
