import { Markdown } from "./markdown.js";
import { html, render } from "./preact.js";

/** What Markdown reads as, without its markup. */
export function plainText(text) {
  const scratch = document.createElement("div");
  render(html`<${Markdown} text=${text} />`, scratch);
  return scratch.textContent;
}
