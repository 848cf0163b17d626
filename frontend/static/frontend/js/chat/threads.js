import { api } from "../api.js";
import { fill, formatDay, gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Icon, Problem } from "../ui/elements.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { threadUrl } from "./addresses.js";
import { useTurnEvents } from "./hooks.js";
import { PrivateField } from "./privacy.js";

const PAGE_SIZE = 50;
const SEARCH_PAUSE_MS = 250;
// A model may improve a thread's title shortly after a reply.
const RETITLED_WITHIN_MS = 6_000;
const PRIVATE = gettext("Private");

const titleOf = (thread) => thread.title || gettext("New chat");

export function Threads({ conversation }) {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState({ q: "", limit: PAGE_SIZE });
  const [editing, setEditing] = useState(null);
  const { data, error, reload } = useResource("/threads", query);

  useEffect(() => {
    const timer = setTimeout(() => setQuery({ q: typed.trim(), limit: PAGE_SIZE }), SEARCH_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useTurnEvents(conversation, ({ type }) => {
    if (type === "started") reload();
    if (type === "done") setTimeout(reload, RETITLED_WITHIN_MS);
  });

  const afterDelete = () => (editing.id === conversation.thread ? location.replace(threadUrl()) : reload());
  const showMore = () => setQuery({ ...query, limit: query.limit + PAGE_SIZE });
  const row = (thread) =>
    html`<${ThreadRow} key=${thread.id} thread=${thread} current=${thread.id === conversation.thread} onEdit=${() => setEditing(thread)} />`;
  const search = gettext("Search chats");
  const nothing = query.q ? gettext("No chat has those words.") : gettext("Your chats will be listed here.");

  return html`<div class="threads">
    <${Button} href=${threadUrl()} icon="square-pen" label=${gettext("New chat")} />
    <div class="threads-search">
      <${Icon} name="search" />
      <input type="search" aria-label=${search} placeholder=${search} onInput=${(event) => setTyped(event.target.value)} />
    </div>
    <div class="threads-list">
      <${Problem} text=${!data && error?.message} />
      <ul role="list">${data?.results.map(row)}</ul>
      ${data?.results.length === 0 && html`<p class="empty" role="status">${nothing}</p>`}
      ${data?.next && html`<${Button} kind="quiet" label=${gettext("Show more")} onClick=${showMore} />`}
    </div>
    ${editing && html`<${EditDialog} thread=${editing} onRenamed=${reload} onDeleted=${afterDelete} onClose=${() => setEditing(null)} />`}
  </div>`;
}

function ThreadRow({ thread, current, onEdit }) {
  const editLabel = fill(gettext("Rename or delete “%(title)s”"), { title: titleOf(thread) });
  return html`<li class="thread ${current ? "is-current" : ""}">
    <a href=${threadUrl(thread.id)} aria-current=${current ? "page" : null}>
      <span class="row-title">${titleOf(thread)}</span>
      <span class="row-detail">${formatDay(thread.updated_at)}${thread.private && ` · ${PRIVATE}`}</span>
    </a>
    <${Button} kind="icon" icon="ellipsis" label=${editLabel} onClick=${onEdit} />
  </li>`;
}

function EditDialog({ thread, onRenamed, onDeleted, onClose }) {
  const [deleting, setDeleting] = useState(false);
  const path = `/threads/${thread.id}`;
  if (deleting) {
    const warning = fill(gettext("“%(title)s” and its messages will be gone for good."), { title: titleOf(thread) });
    const remove = () => api.delete(path).then(onDeleted);
    return html`<${FormDialog} key="delete" title=${gettext("Delete this chat?")} submitLabel=${gettext("Delete")} onSubmit=${remove} onClose=${onClose}>
      <p>${warning}</p>
    <//>`;
  }
  async function rename(fields) {
    const saved = await api.patch(path, { title: fields.title, private: "private" in fields });
    if (saved.private !== thread.private && location.pathname === threadUrl(thread.id)) location.reload();
    else onRenamed();
  }
  return html`<${FormDialog} key="rename" title=${gettext("Rename or delete")} submitLabel=${gettext("Save")} onSubmit=${rename} onClose=${onClose}>
    <${Field} name="title" label=${gettext("Title")} defaultValue=${thread.title} required />
    <${PrivateField} thread=${thread} />
    <div><${Button} icon="trash" label=${gettext("Delete this chat")} onClick=${() => setDeleting(true)} /></div>
  <//>`;
}
