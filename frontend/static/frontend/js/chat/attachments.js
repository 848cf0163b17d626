import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { Figures } from "./figures.js";
import { MemoriesUsed } from "./memories-used.js";
import { Receipts } from "./receipts.js";
import { Sources } from "./sources.js";

function Notice({ turn }) {
  return turn.notice ? html`<p class="reply-notice"><${Icon} name="info" />${turn.notice}</p>` : null;
}

/**
 * What hangs under a reply, in order. Each is a component that takes `{turn, conversation}` and renders
 * nothing if the turn has nothing for it. A running turn has only its `reply` and `receipts`.
 */
export const ATTACHMENTS = [Figures, Receipts, Sources, MemoriesUsed, Notice];
