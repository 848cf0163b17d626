import { Markdown } from "../ui/markdown.js";
import { html, render, useState } from "../ui/preact.js";
import { useTurnEvents } from "./hooks.js";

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
  useTurnEvents(conversation, (event) => {
    const words = wordsFor(event);
    if (event.type === "started") setLines([]);
    else if (words) setLines((before) => [...before, words]);
  });
  return html`<div class="visually-hidden" role="log" aria-live="polite">${lines.map((line) => html`<p>${line}</p>`)}</div>`;
}
