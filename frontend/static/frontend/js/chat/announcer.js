import { plainText } from "../ui/plain-text.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useLasting, useTurnEvents } from "./hooks.js";

// Later, the words would only be met a second time by someone reading through the page.
const KEPT_FOR_MS = 3_000;

function wordsFor(event) {
  if (event.type === "delta") return plainText(event.text);
  if (event.type === "activity") return event.text;
  return event.receipt?.text ?? event.result?.notice;
}

/** Reads a reply to a screen reader sentence by sentence, while the eye sees it typed letter by letter. */
export function Announcer({ conversation, talk }) {
  const [lines, setLines] = useState([]);
  const heard = useLasting(!conversation.busy, KEPT_FOR_MS);
  useEffect(() => void (heard && setLines([])), [heard]);
  useTurnEvents(conversation, (event) => {
    const words = wordsFor(event);
    const isSpoken = event.type === "delta" && talk.narration?.turn === event.turn && !talk.speaker.problem;
    if (words && !isSpoken) setLines((before) => [...before, words]);
  });
  const spoken = lines.map((line) => html`<p>${line}</p>`);
  return html`<div class="visually-hidden" role="log" aria-live="polite">${spoken}</div>`;
}
