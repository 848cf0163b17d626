import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "../ui/preact.js";

/** Renders again whenever the conversation changes. */
export function useChanges(conversation) {
  const [, render] = useReducer((count) => count + 1, 0);
  useLayoutEffect(() => {
    conversation.addEventListener("change", render);
    return () => conversation.removeEventListener("change", render);
  }, [conversation]);
}

/** Calls `listener` with each new event of a turn. */
export function useTurnEvents(conversation, listener) {
  const latest = useRef();
  latest.current = listener;
  useLayoutEffect(() => {
    const relay = ({ detail }) => latest.current(detail);
    conversation.addEventListener("turn", relay);
    return () => conversation.removeEventListener("turn", relay);
  }, [conversation]);
}

/** True once `condition` has held for `delayMs`, so that a passing state is never shown. */
export function useLasting(condition, delayMs) {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = condition ? setTimeout(() => setLasted(true), delayMs) : null;
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}
