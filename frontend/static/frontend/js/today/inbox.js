import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Notice } from "../inbox/notice.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

const AT_FIRST = 3;
const AT_A_TIME = 20;

export function Inbox({ revision, onChange }) {
  const [more, setMore] = useState(0);
  const { data, error, reload } = useResource("/notifications", { limit: AT_A_TIME + more }, revision);
  useEffect(() => {
    document.addEventListener("inbox-changed", reload);
    return () => document.removeEventListener("inbox-changed", reload);
  }, [more]);

  const all = data?.results ?? [];
  // Those that were unread at any time on this visit stay marked, and in view.
  const fresh = useRef(new Set()).current;
  for (const { id, read } of all) if (!read) fresh.add(id);
  const shown = all.slice(0, Math.max(AT_FIRST + more, all.findLastIndex(({ id }) => fresh.has(id)) + 1));
  const section = useReadOnSight(all.find(({ read }) => !read)?.id);

  // A dose and its follow-up need only one set of buttons.
  const newestAbout = (dose) => all.find(({ doses }) => doses.some(({ id }) => id === dose.id));
  const row = (notification) => html`<li key=${notification.id} class="row">
    <${Notice} notification=${notification} isNew=${fresh.has(notification.id)} onChange=${onChange}
      doses=${notification.doses.filter((dose) => newestAbout(dose) === notification)} />
  </li>`;
  const none = html`<li class="empty">${gettext("Reminders and messages from HealthMate will appear here.")}</li>`;
  const showMore = html`<${Button} kind="quiet" label=${gettext("Show earlier ones")} onClick=${() => setMore(more + AT_A_TIME)} />`;

  return html`<section ref=${section} id="inbox" class="stack stack-tight" aria-labelledby="inbox-title">
    <h2 id="inbox-title" class="section-title">${gettext("Inbox")}</h2>
    <${Problem} text=${error?.message} />
    ${data && html`<ul class="rows" role="list" aria-live="polite">${shown.length ? shown.map(row) : none}</ul>`}
    <div class="cluster">
      ${(all.length > shown.length || data?.next) && showMore}
      <${Button} kind="quiet" icon="bell" href="/settings/notifications" label=${gettext("Get these on your phone")} />
    </div>
  </section>`;
}

/** Marks the inbox as read once the element is on a screen that is being looked at. */
function useReadOnSight(newestUnread) {
  const element = useRef();
  useEffect(() => {
    if (!newestUnread) return;
    let inView = false;
    const look = () => inView && !document.hidden && api.post("/notifications/read").catch(() => {});
    const observer = new IntersectionObserver(
      (entries) => {
        inView = entries.at(-1).isIntersecting;
        look();
      },
      { rootMargin: "0px 0px -20% 0px" },
    );
    observer.observe(element.current);
    document.addEventListener("visibilitychange", look);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", look);
    };
  }, [newestUnread]);
  return element;
}
