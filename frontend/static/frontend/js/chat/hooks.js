import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "../ui/preact.js";

const OFFLINE_GRACE_MS = 2_000;

/** Renders again whenever `source` dispatches `change`. */
export function useChanges(source) {
  const [, render] = useReducer((count) => count + 1, 0);
  useLayoutEffect(() => {
    source.addEventListener("change", render);
    return () => source.removeEventListener("change", render);
  }, [source]);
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

/** True once `condition` has held for `delayMs`, so that a passing state never shows. A new `since` starts again. */
export function useLasting(condition, delayMs, since) {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = condition ? setTimeout(() => setLasted(true), delayMs) : null;
    return () => clearTimeout(timer);
  }, [condition, since]);
  return condition && lasted;
}

export const useOffline = (conversation) => useLasting(conversation.offline, OFFLINE_GRACE_MS);
