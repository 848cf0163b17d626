import { api } from "../api.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { remember, turnOff } from "../push.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Icon, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { HideDetails } from "./hide-details.js";

const ICONS = { push: "smartphone", email: "mail" };

export function Channel({ channel, isHere, onChange }) {
  const path = `/channels/${channel.id}`;
  const [removing, setRemoving] = useState(false);
  const [hidden, setHidden] = useState(channel.hide_details);

  const testing = useAction(async () => {
    toast((await api.post(`${path}/test`)).detail);
    await onChange();
  });
  const hiding = useAction(async (hide_details) => {
    setHidden(hide_details);
    const saved = await api.patch(path, { hide_details }).catch((error) => {
      setHidden(!hide_details);
      throw error;
    });
    if (isHere) remember(saved);
  });
  async function remove() {
    await api.delete(path);
    if (isHere) await turnOff();
    await onChange();
  }

  const testLabel = channel.confirmed ? gettext("Send a test") : gettext("Send a new code");
  const lastSent = channel.last_sent_at
    ? fill(gettext("Last sent: %(when)s"), { when: formatInstant(channel.last_sent_at) })
    : gettext("Nothing sent yet");
  const failure = channel.last_error && `${formatInstant(channel.last_error_at)} · ${channel.last_error}`;
  const warning = channel.kind === "push" && !isHere && gettext("It comes back if that device opens HealthMate while still signed in. Changing your password signs it out.");
  const removeDialog = html`<${FormDialog} title=${gettext("Stop sending here?")} submitLabel=${gettext("Remove")} onSubmit=${remove} onClose=${() => setRemoving(false)}>
    <p>${gettext("Reminders will still reach your inbox.")} ${warning}</p>
  <//>`;

  return html`<div class="card stack channel" role="group" aria-label=${channel.name}>
    <div class="channel-head">
      <span class="tile"><${Icon} name=${ICONS[channel.kind] ?? "message-circle"} /></span>
      <span class="grow">
        <span class="row-title">${channel.name}</span>
        <span class="row-detail">${channel.label}</span>
        <span class="row-detail">${lastSent}</span>
      </span>
    </div>
    <${Problem} text=${(testing.error ?? hiding.error)?.message ?? failure} />
    ${channel.confirmed ? html`<${HideDetails} checked=${hidden} onChange=${hiding.run} />` : html`<${CodeForm} ...${{ path, onChange }} />`}
    <div class="cluster">
      <${Button} label=${testing.busy ? gettext("One moment…") : testLabel} onClick=${testing.run} />
      <${Button} kind="quiet" label=${gettext("Remove")} onClick=${() => setRemoving(true)} />
    </div>
    ${removing && removeDialog}
  </div>`;
}

function CodeForm({ path, onChange }) {
  const { run, error } = useAction(async (code) => {
    await api.post(`${path}/confirm`, { code });
    await onChange();
  });
  function submit(event) {
    event.preventDefault();
    run(new FormData(event.target).get("code"));
  }
  return html`<form class="stack stack-tight" onSubmit=${submit}>
    <${Field} name="code" label=${gettext("Code from the email")} inputmode="numeric" autocomplete="one-time-code" required
      errors=${error && [error.message]} help=${gettext("No reminders go there until you enter it. Look in your junk mail too.")} />
    <div><${Button} kind="primary" type="submit" label=${gettext("Confirm")} /></div>
  </form>`;
}
