import { formatNumber, gettext } from "../i18n.js";
import { LocalModelProgress, useModelStatus } from "../model-status.js";
import { html } from "../ui/preact.js";

/** Says that no model is in use. It folds to one line once there is a conversation to read. */
export function ModelBanner({ modelsUrl, open }) {
  const { data: status } = useModelStatus();
  if (status?.source !== "none") return null;
  const { progress } = status.local;
  const setUp =
    progress !== null && ` · ${gettext("Setting up the local model")} ${formatNumber(progress, { style: "percent" })}`;
  const explanation = gettext("With no AI model, replies are simple. Emergency advice still works.");
  return html`<div class="chat-column chat-banner small">
    <details open=${open}>
      <summary>${gettext("Basic mode")}${!open && setUp}</summary>
      <p>${explanation} <a href=${modelsUrl}>${gettext("Add a model")}</a></p>
      <${LocalModelProgress} status=${status} />
    </details>
  </div>`;
}
