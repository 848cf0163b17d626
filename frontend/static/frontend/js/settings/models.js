import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { LocalModelProgress, useModelStatus } from "../model-status.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Note, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { ConnectionDialog } from "./connection.js";

const NEW = {};

function Models() {
  const status = useModelStatus();
  const connections = useResource("/connections");
  const presets = useResource("/connections/presets");
  const [editing, setEditing] = useState(null);
  const [deleting, setDeleting] = useState(null);
  const reload = () => Promise.all([status.reload(), connections.reload()]);
  const choose = useAction((connection) => api.put("/connections/active", { connection }).then(reload));

  const problem = html`<${Problem} text=${(choose.error ?? status.error ?? connections.error ?? presets.error)?.message} />`;
  if (!status.data || !connections.data || !presets.data) return problem;

  const own = connections.data.results;
  const siteInUse = !own.some((connection) => connection.is_active);
  const siteDetail = (siteInUse && status.data.model) || gettext("Set by whoever runs this site");
  const remove = () => api.delete(`/connections/${deleting.id}`).then(reload);

  function row(connection) {
    const { id, name, model, base_url: url, is_active: active } = connection;
    const editLabel = fill(gettext("Edit “%(name)s”"), { name });
    const deleteLabel = fill(gettext("Delete “%(name)s”"), { name });
    return html`<div key=${id} class="row-split">
      <${Choice} title=${name} detail="${model} · ${new URL(url).host}" chosen=${active} onChoose=${() => choose.run(id)} />
      <${Button} kind="icon" icon="pencil" label=${editLabel} onClick=${() => setEditing(connection)} />
      <${Button} kind="icon" icon="trash" label=${deleteLabel} onClick=${() => setDeleting(connection)} />
    </div>`;
  }

  const deleteDialog = html`<${FormDialog} title=${gettext("Delete this model?")} submitLabel=${gettext("Delete")} onSubmit=${remove} onClose=${() => setDeleting(null)}>
    <p>${fill(gettext("“%(name)s” and its key will be removed. Your chats stay."), { name: deleting?.name })}</p>
  <//>`;

  return html`${problem}
    <div class="rows" role="radiogroup" aria-label=${gettext("The model that answers you")}>
      <${Choice} title=${gettext("This site's default")} detail=${siteDetail} chosen=${siteInUse} onChoose=${() => choose.run(null)} />
      ${own.map(row)}
    </div>
    <div role="status">
      <${Note} icon="shield-check">
        <p>${status.data.privacy}</p>
        <${LocalModelProgress} status=${status.data} />
      <//>
    </div>
    <div><${Button} kind="primary" icon="plus" label=${gettext("Add a model")} onClick=${() => setEditing(NEW)} /></div>
    ${editing && html`<${ConnectionDialog} saved=${editing} presets=${presets.data.results} onSaved=${reload} onClose=${() => setEditing(null)} />`}
    ${deleting && deleteDialog}`;
}

function Choice({ title, detail, chosen, onChoose }) {
  return html`<label class="row">
    <input type="radio" name="model-in-use" checked=${chosen} onChange=${onChoose} />
    <span class="grow"><span class="row-title">${title}</span> <span class="row-detail">${detail}</span></span>
  </label>`;
}

render(html`<${Models} />`, document.getElementById("models"));
