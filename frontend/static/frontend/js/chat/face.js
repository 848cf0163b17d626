import { gettext } from "../i18n.js";
import { html } from "../ui/preact.js";
import { useLasting } from "./hooks.js";

const HAPPY_FOR_MS = 2_500;

export function Face({ conversation, offline }) {
  const last = conversation.entries[conversation.entries.length - 1];
  const failed = offline || last?.turn?.status === "failed";
  const answered = Boolean(last?.live) && last.turn.status === "done";
  const settled = useLasting(answered, HAPPY_FOR_MS);

  let mood = "idle";
  if (conversation.busy) mood = "thinking";
  else if (last?.turn?.mode === "safety") mood = "alert";
  else if (last?.turn?.face === "caring") mood = "caring";
  else if (last?.turn?.face === "glad") mood = "happy";
  else if (answered && !settled && last.turn.triage === "none") mood = "happy";

  let [light, label] = ["ready", gettext("HealthMate is ready")];
  if (conversation.busy && !offline) [light, label] = ["busy", gettext("HealthMate is thinking")];
  else if (failed) [light, label] = ["failed", gettext("HealthMate has run into a problem")];

  return html`<div class="face" role="img" aria-label=${label} data-mood=${mood} data-light=${light}>
    <div class="face-eyes"><span /><span /></div>
    <span class="face-light" />
  </div>`;
}
