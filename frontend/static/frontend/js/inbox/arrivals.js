// A notification that arrives while a page is open. It takes no focus, and stays until it is closed.
import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { Notice } from "./notice.js";

function Arrivals({ notifications, refresh }) {
  const [closed, setClosed] = useState([]);
  const [touched, setTouched] = useState(null);
  // Marking its doses makes a notification read, but its Undo must stay.
  const shown = notifications.find(({ id, read }) => !closed.includes(id) && (!read || id === touched));
  if (!shown) return null;

  // If this fails, it merely stays unread.
  const markRead = () => api.post(`/notifications/${shown.id}/read`).catch(() => {});
  function close() {
    setClosed([...closed, shown.id]);
    markRead();
  }
  return html`<section key=${shown.id} class="arrival" aria-label=${gettext("New notification")} onClick=${() => setTouched(shown.id)}>
    <span class="tile"><${Icon} name="bell" /></span>
    <${Notice} notification=${shown} onChange=${refresh} onOpen=${markRead} />
    <${Button} kind="icon" icon="x" label=${gettext("Close")} onClick=${close} />
  </section>`;
}

export function showArrivals(notifications, refresh) {
  render(html`<${Arrivals} ...${{ notifications, refresh }} />`, document.querySelector(".arrivals"));
}
