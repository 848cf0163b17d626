import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { toast } from "../ui/toast.js";

export function Consent({ enabled, notice, onChange }) {
  const [withdrawing, setWithdrawing] = useState(false);
  async function save(wanted) {
    await api.patch("/voice/diary", { enabled: wanted });
    await onChange();
    toast(wanted ? gettext("The voice diary is on.") : gettext("The voice diary is off, and its numbers are deleted."));
  }
  const consent = useAction(() => save(true));
  function toggle(event) {
    event.target.checked = enabled; // The switch moves only once the server has agreed.
    if (enabled) setWithdrawing(true);
    else consent.run();
  }

  const title = gettext("Turn off the voice diary?");
  const warning = gettext("All that was measured will be deleted for good. Your chats and readings stay.");
  const confirm = gettext("Turn off and delete");
  const dialog = html`<${FormDialog} title=${title} submitLabel=${confirm} onSubmit=${() => save(false)} onClose=${() => setWithdrawing(false)}>
    <p>${warning}</p>
  <//>`;
  const nudges = gettext("Its question follows “Tell me when readings drift” in Greetings and nudges.");
  return html`<section class="card stack" aria-labelledby="voice-consent">
    <h2 id="voice-consent">${gettext("About the voice diary")}</h2>
    <ul class="voice-notice">${notice.map((line) => html`<li>${line}</li>`)}</ul>
    <label class="check">
      <input type="checkbox" role="switch" checked=${enabled} onChange=${toggle} />
      <span class="row-title">${gettext("I agree to keep a voice diary")}</span>
    </label>
    <${Problem} text=${consent.error?.message} />
    ${enabled && html`<p class="small"><a href="/settings/nudges">${nudges}</a></p>`}
    ${withdrawing && dialog}
  </section>`;
}
