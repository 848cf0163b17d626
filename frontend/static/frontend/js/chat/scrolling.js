import { useLayoutEffect, useRef, useState } from "../ui/preact.js";

const NEAR_END_PX = 48;

/** Keeps a scrolling element at its end as its only child grows, until the reader scrolls up. */
export function useFollowing(enabled) {
  const scroller = useRef();
  const following = useRef(true);
  const [away, setAway] = useState(false);

  function follow(on) {
    following.current = on;
    setAway(!on);
  }

  useLayoutEffect(() => {
    if (!enabled) return;
    const element = scroller.current;
    let lastTop = element.scrollTop;
    const onScroll = () => {
      if (element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX) follow(true);
      else if (element.scrollTop < lastTop) follow(false);
      lastTop = element.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (!following.current) return;
      // The top of a safety card, with its number to call, must stay in view.
      const card = element.querySelector(".reply:last-child .safety");
      element.scrollTop = card ? card.offsetTop - NEAR_END_PX / 4 : element.scrollHeight;
      lastTop = element.scrollTop;
    });
    element.addEventListener("scroll", onScroll);
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => {
      element.removeEventListener("scroll", onScroll);
      observer.disconnect();
    };
  }, [enabled]);

  function toEnd() {
    follow(true);
    scroller.current.scrollTop = scroller.current.scrollHeight;
  }

  /** Runs something that adds content above, and leaves the reader where they were. */
  async function holdingPlace(addAbove) {
    const element = scroller.current;
    const fromEnd = element.scrollHeight - element.scrollTop;
    follow(false);
    await addAbove();
    requestAnimationFrame(() => (element.scrollTop = element.scrollHeight - fromEnd));
  }

  return { scroller, away, toEnd, holdingPlace };
}
