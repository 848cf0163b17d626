import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Note, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { SearchBox } from "../ui/search-box.js";
import { toast } from "../ui/toast.js";
import { Memory, TYPES } from "./memory.js";

const PAGE_SIZE = 50;

function Memories() {
  const [q, setQ] = useState("");
  const [type, setType] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [editing, setEditing] = useState(null);
  const [forgetting, setForgetting] = useState(null);
  const { data, error, reload } = useResource("/memories", { q, type, limit });
  const isOff = useResource("/memories/settings").data?.enabled === false;
  const pin = useAction(({ id, pinned }) => api.patch(`/memories/${id}`, { pinned: !pinned }).then(reload));

  const actions = { onPin: pin.run, onEdit: setEditing, onForget: setForgetting };
  const nothing =
    q || type
      ? gettext("No memory matches.")
      : gettext("Nothing yet. Tell me about yourself in a chat, or add something here.");
  const off = html`<${Note}>${gettext("Memory is off.")} <a href="/settings/memory">${gettext("Switch it on")}</a><//>`;
  const typeLabel = gettext("Kind of memory");
  const everyType = gettext("All kinds");
  return html`${isOff && off}
    <div class="memory-filters">
      <${SearchBox} label=${gettext("Search memories")} onSearch=${setQ} />
      <select aria-label=${typeLabel} onChange=${(event) => setType(event.target.value)}>
        <option value="">${everyType}</option>
        ${Object.entries(TYPES).map(([value, name]) => html`<option value=${value}>${name}</option>`)}
      </select>
      <${Button} kind="primary" icon="plus" label=${gettext("Add a memory")} disabled=${isOff} onClick=${() => setEditing({})} />
    </div>
    <${Problem} text=${(error ?? pin.error)?.message} />
    ${data?.results.length === 0 && html`<p class="empty card" role="status">${nothing}</p>`}
    <ul class="rows" role="list" hidden=${!data?.results.length}>
      ${data?.results.map((memory) => html`<${Memory} key=${memory.id} memory=${memory} actions=${actions} />`)}
    </ul>
    ${data?.next && html`<${Button} kind="quiet" label=${gettext("Show more")} onClick=${() => setLimit(limit + PAGE_SIZE)} />`}
    ${editing && html`<${EditDialog} memory=${editing} onSaved=${reload} onClose=${() => setEditing(null)} />`}
    ${forgetting && html`<${ForgetDialog} memory=${forgetting} onForgotten=${reload} onClose=${() => setForgetting(null)} />`}`;
}

function EditDialog({ memory, onSaved, onClose }) {
  const save = (fields) =>
    (memory.id ? api.patch(`/memories/${memory.id}`, fields) : api.post("/memories", fields)).then(onSaved);
  const title = memory.id ? gettext("Change this memory") : gettext("Add a memory");
  return html`<${FormDialog} title=${title} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
    <${Field} as="textarea" name="text" rows="3" maxlength="1000" label=${gettext("What should I remember?")} defaultValue=${memory.text} required />
  <//>`;
}

function ForgetDialog({ memory, onForgotten, onClose }) {
  async function forget() {
    await api.delete(`/memories/${memory.id}`);
    toast(gettext("Forgotten."));
    onForgotten();
  }
  const warning = gettext(
    "It will also leave the journal, and I will not use the messages that held it. Your profile stays as it is.",
  );
  return html`<${FormDialog} title=${gettext("Forget this?")} submitLabel=${gettext("Forget")} onSubmit=${forget} onClose=${onClose}>
    <blockquote class="memory-quote">${memory.text}</blockquote>
    <p>${warning}</p>
  <//>`;
}

render(html`<${Memories} />`, document.getElementById("memories"));
