import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { toast } from "../ui/toast.js";
import { HideDetails } from "./hide-details.js";

export function AddChannel({ kinds, onAdded, onClose }) {
  const [chosen, setChosen] = useState(kinds.find(({ available }) => available));
  const [hidden, setHidden] = useState(chosen.hide_details);
  const [refused, setRefused] = useState({});

  function choose(event) {
    const next = kinds.find(({ kind }) => kind === event.target.value);
    setChosen(next);
    setHidden(next.hide_details);
    setRefused({});
  }

  async function add(config) {
    const added = await api.post("/channels", { kind: chosen.kind, config, hide_details: hidden }).catch((error) => {
      setRefused(error.fields);
      throw error;
    });
    await onAdded();
    if (added.confirmed) toast(gettext("Added. Send a test to be sure that it works."));
  }

  const option = ({ kind, name, available }) =>
    html`<option value=${kind} disabled=${!available}>${available ? name : fill(gettext("%(name)s (not on this site)"), { name })}</option>`;
  // The key leaves a secret behind when the kind changes, so that it never goes to another provider.
  const field = ({ name, label, required, type }) => html`<${Field} key="${chosen.kind}-${name}" ...${{ name, label, required, type }}
    aria-invalid=${name in refused} autocapitalize="none" autocomplete=${{ password: "new-password", email: "email" }[type] ?? "off"} />`;

  return html`<${FormDialog} title=${gettext("Add a way")} submitLabel=${gettext("Add")} onSubmit=${add} onClose=${onClose}>
    <${Field} as="select" label=${gettext("Send to")} value=${chosen.kind} onInput=${choose} help=${chosen.instructions}>${kinds.map(option)}<//>
    ${chosen.fields.map(field)}
    <${HideDetails} checked=${hidden} onChange=${setHidden} />
  <//>`;
}
