import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";

function MemorySettings() {
  const { data, error, reload } = useResource("/memories/settings");
  const [forgetting, setForgetting] = useState(false);
  const change = useAction(async (enabled) => {
    await api.patch("/memories/settings", { enabled });
    await reload();
    toast(enabled ? gettext("Memory is on.") : gettext("Memory is off."));
  });
  const forgetAll = () => api.post("/memories/forget-all").then(() => toast(gettext("Forgotten.")));

  const label = gettext("Remember what I say");
  const help = gettext("While this is off, nothing new is remembered, and replies use no memories.");
  const all = gettext("Forget everything");
  const warning = gettext(
    "Every memory will be gone for good, and the journal will keep only your readings. Your chats and your profile stay.",
  );
  const dialog = html`<${FormDialog} title=${all} submitLabel=${gettext("Forget")} onSubmit=${forgetAll} onClose=${() => setForgetting(false)}>
    <p>${warning}</p>
  <//>`;
  const control = html`<label class="check card">
    <input type="checkbox" role="switch" checked=${data?.enabled} onChange=${(event) => change.run(event.target.checked)} />
    <span><span class="row-title">${label}</span> <span class="row-detail">${help}</span></span>
  </label>`;
  return html`<${Problem} text=${(error ?? change.error)?.message} />
    ${data && control}
    <div class="cluster">
      <${Button} icon="brain" label=${gettext("See what is remembered")} href="/journal/memories" />
      <${Button} kind="quiet" icon="trash" label=${all} onClick=${() => setForgetting(true)} />
    </div>
    ${forgetting && dialog}`;
}

render(html`<${MemorySettings} />`, document.getElementById("memory"));
