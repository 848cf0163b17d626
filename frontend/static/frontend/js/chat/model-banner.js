import { gettext } from "../i18n.js";
import { LocalModelProgress, useModelStatus } from "../model-status.js";
import { Note } from "../ui/elements.js";
import { html } from "../ui/preact.js";

export function ModelBanner({ modelsUrl }) {
  const { data: status } = useModelStatus();
  if (status?.source !== "none") return null;
  const explanation = gettext("Basic mode: with no AI model, replies are simple. Emergency advice still works.");
  return html`<div class="chat-column chat-banner small">
    <${Note}>
      <p>${explanation} <a href=${modelsUrl}>${gettext("Add a model")}</a></p>
      <${LocalModelProgress} status=${status} />
    <//>
  </div>`;
}
