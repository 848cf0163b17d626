import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Dialog } from "../ui/dialog.js";
import { Button, Field, Note, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

// The key is left behind with the rest, so that it never goes to another provider.
const blankFor = ({ provider, base_url, model, context_tokens }) => ({
  provider,
  base_url,
  model,
  context_tokens,
  api_key: "",
});

/** Adds a model, or edits the `saved` one if that has an id. */
export function ConnectionDialog({ saved, presets, onSaved, onClose }) {
  const [draft, setDraft] = useState({ ...blankFor(presets[0]), name: "", thinking: false, ...saved });
  const [offered, setOffered] = useState([]);
  const [trial, setTrial] = useState(null);
  const presetOf = (provider) => presets.find((each) => each.provider === provider);
  const preset = presetOf(draft.provider);

  const steps = {
    list: async () => setOffered((await api.post("/connections/models", { ...draft, connection: saved.id })).results),
    test: async () => setTrial(await api.post("/connections/test", { ...draft, connection: saved.id })),
    async save() {
      const body = { ...draft, context_tokens: draft.context_tokens || null };
      await (saved.id ? api.patch(`/connections/${saved.id}`, body) : api.post("/connections", body));
      await onSaved();
      onClose();
    },
  };
  const { run, busy, error } = useAction((step) => {
    setTrial(null);
    return steps[step]();
  });

  function change(changes) {
    setDraft((before) => ({ ...before, ...changes }));
    setTrial(null);
    if ("base_url" in changes) setOffered([]);
  }

  const bound = (name) => ({
    value: draft[name],
    errors: error?.fields[name],
    onInput: (event) => change({ [name]: event.target.value }),
    autocomplete: "off",
    autocapitalize: "none",
  });
  const option = (value, label) => html`<option value=${value}>${label}</option>`;

  function submit(event) {
    event.preventDefault();
    run("save");
  }

  const keyHelp = saved.has_key
    ? gettext("A key is saved. Leave this empty to keep it.")
    : gettext("It is stored encrypted, and never shown again.");
  const regionField = html`<${Field} as="select" label=${gettext("Region")} ...${bound("base_url")} errors=${null}>
    ${preset.regions.map(({ base_url: url, name }) => option(url, name))}
  <//>`;
  const offeredField = html`<${Field} as="select" label=${gettext("Models on offer")} ...${bound("model")} errors=${null}>
    ${offered.map((name) => option(name, name))}
  <//>`;
  const listButton = html`<div><${Button} label=${gettext("List the models")} onClick=${() => run("list")} /></div>`;
  const title = saved.id ? gettext("Edit model") : gettext("Add a model");

  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form class="stack" onSubmit=${submit}>
      <${Field} as="select" label=${gettext("Provider")} help=${preset.hint} value=${draft.provider}
        onInput=${(event) => change(blankFor(presetOf(event.target.value)))}>
        ${presets.map(({ provider, name }) => option(provider, name))}
      <//>
      ${preset.regions.length > 1 && regionField}
      <${Field} label=${gettext("Address")} inputmode="url" required ...${bound("base_url")}
        help=${gettext("Your messages, and the health details needed to answer them, will go here.")} />
      <${Field} label=${gettext("API key")} type="password" help=${keyHelp} ...${bound("api_key")}
        autocomplete="new-password" required=${preset.needs_key && !saved.has_key} />
      <${Field} label=${gettext("Model")} required ...${bound("model")} />
      ${offered.length ? offeredField : listButton}
      <${Field} label=${gettext("Name (optional)")} ...${bound("name")} />
      <details open=${Boolean(error?.fields.context_tokens) || undefined}>
        <summary>${gettext("Advanced")}</summary>
        <${Field} label=${gettext("Context size, in tokens")} type="number" ...${bound("context_tokens")} />
        <label class="check">
          <input type="checkbox" checked=${draft.thinking} onChange=${(event) => change({ thinking: event.target.checked })} />
          ${gettext("Let the model think first (slower)")}
        </label>
      </details>
      <div class="form-footer stack stack-tight">
        <div class="small" role="status"><${Outcome} busy=${busy} error=${error} trial=${trial} /></div>
        <div class="cluster dialog-actions">
          <${Button} label=${gettext("Test connection")} onClick=${() => run("test")} />
          <${Button} kind="primary" type="submit" label=${gettext("Save")} />
        </div>
      </div>
    </form>
  <//>`;
}

function Outcome({ busy, error, trial }) {
  if (busy) return html`<${Note} icon="clock">${gettext("One moment…")}<//>`;
  if (error) return html`<${Problem} text=${error.message} />`;
  if (!trial) return null;
  if (trial.code === "ok") return html`<${Note} icon="check">${trial.detail}<//>`;
  return html`<${Problem} text=${trial.detail}><p class="small">${trial.provider_message}</p><//>`;
}
