import { gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { Markdown } from "../ui/markdown.js";
import { html, useLayoutEffect } from "../ui/preact.js";

const VIBRATION_MS = [400, 150, 400, 150, 400];

/** Fixed advice for an emergency or a crisis. `onContinue` is absent once the chat has moved on. */
export function SafetyCard({ turn, live, onContinue }) {
  const crisis = turn.triage === "crisis";
  const title = crisis ? gettext("You are not alone") : gettext("Get help now");
  useLayoutEffect(() => {
    if (live && !crisis) navigator.vibrate?.(VIBRATION_MS);
  }, []);

  const advice = html`<${Markdown} text=${turn.reply} />`;
  const calls = turn.calls.map(
    ({ label, number }) => html`<a class="button button-wide safety-call" href="tel:${number.replace(/[^\d+*]/g, "")}">
      <${Icon} name="phone" /><span><strong>${number}</strong>${label}</span>
    </a>`,
  );
  const falseAlarm = gettext("This isn't happening now");
  return html`<section class="safety ${crisis ? "safety-crisis" : "safety-emergency"}" aria-label=${title}>
    <h2><${Icon} name=${crisis ? "heart-handshake" : "triangle-alert"} />${title}</h2>
    <div class="safety-body stack">
      ${[calls[0], advice, calls.slice(1)]}
      ${onContinue && html`<${Button} label=${falseAlarm} onClick=${onContinue} />`}
    </div>
  </section>`;
}
