import { Markdown } from "../ui/markdown.js";
import { html, render, useEffect, useState } from "../ui/preact.js";
import { useLasting, useTurnEvents } from "./hooks.js";

// Later, the words would only be met a second time by someone reading through the page.
const KEPT_FOR_MS = 3_000;

function withoutMarkup(text) {
  const scratch = document.createElement("div");
  render(html`<${Markdown} text=${text} />`, scratch);
  return scratch.textContent;
}

function wordsFor(event) {
  if (event.type === "delta") return withoutMarkup(event.text);
  if (event.type === "activity") return event.text;
  return event.receipt?.text ?? event.result?.notice;
}

/** Reads a reply to a screen reader sentence by sentence, while the eye sees it typed letter by letter. */
export function Announcer({ conversation }) {
  const [lines, setLines] = useState([]);
  const heard = useLasting(!conversation.busy, KEPT_FOR_MS);
  useEffect(() => void (heard && setLines([])), [heard]);
  useTurnEvents(conversation, (event) => {
    const words = wordsFor(event);
    if (words) setLines((before) => [...before, words]);
  });
  const spoken = lines.map((line) => html`<p>${line}</p>`);
  return html`<div class="visually-hidden" role="log" aria-live="polite">${spoken}</div>`;
}
