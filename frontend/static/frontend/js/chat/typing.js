import { useLayoutEffect, useRef, useState } from "../ui/preact.js";

const SLOWEST_PER_S = 30;
const CATCH_UP_S = 0.35;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How many characters of a growing text to show. The further behind it is, the faster it types. */
export function useTyping(text, enabled) {
  const typed = useRef(0);
  const [, setShown] = useState(0);
  const animate = enabled && !reducedMotion.matches;

  useLayoutEffect(() => {
    typed.current = Math.min(typed.current, text.length);
    if (!animate) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function type(now) {
      const perSecond = Math.max(SLOWEST_PER_S, (text.length - typed.current) / CATCH_UP_S);
      typed.current = Math.min(text.length, typed.current + (perSecond * Math.max(0, now - before)) / 1000);
      before = now;
      setShown(Math.floor(typed.current));
      if (typed.current < text.length) frame = requestAnimationFrame(type);
    });
    return () => cancelAnimationFrame(frame);
  }, [text, animate]);

  return animate && typed.current < text.length ? Math.max(1, Math.floor(typed.current)) : Infinity;
}
