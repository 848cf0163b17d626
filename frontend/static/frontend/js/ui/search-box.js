import { html, useEffect, useState } from "./preact.js";

const PAUSE_MS = 250;

/** Calls `onSearch` with the trimmed words once typing pauses. */
export function SearchBox({ label, onSearch }) {
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => onSearch(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return html`<input type="search" maxlength="100" aria-label=${label} placeholder=${label} onInput=${(event) => setTyped(event.target.value)} />`;
}
