// What every signed-in page does about notifications: it counts the unread, and shows those that arrive.
import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { otherPerson } from "../open-record.js";
import { renew, turnOff } from "../push.js";
import { KeptSocket } from "../socket.js";

const LATEST = 20;
const MOST_COUNTED = 9;
const RETRY_AFTER_MS = 10_000;

const tab = document.querySelector('.nav a[href="/today"]');
const badge = tab.appendChild(Object.assign(document.createElement("span"), { className: "unread", hidden: true }));
const arrived = new Set();
let known = null;
let requests = 0;

async function refresh() {
  const request = ++requests;
  const page = await api.get("/notifications", { limit: LATEST }).catch(() => null);
  if (request !== requests) return;
  if (!page) return setTimeout(() => request === requests && refresh(), RETRY_AFTER_MS);

  const latest = page.results;
  showCount(latest.filter(({ read }) => !read).length);
  for (const { id } of latest) if (known && !known.has(id)) arrived.add(id);
  // On the first load too, for what came between the page's own requests and the socket's opening.
  for (const name of ["inbox-changed", "doses-changed"]) document.dispatchEvent(new Event(name));
  known = new Set(latest.map(({ id }) => id));
  // The user's own Today has the whole inbox.
  if (arrived.size && (otherPerson || !tab.hasAttribute("aria-current"))) {
    const { showArrivals } = await import("./arrivals.js");
    showArrivals(latest.filter(({ id }) => arrived.has(id)), refresh);
  }
}

function showCount(unread) {
  const count = unread > MOST_COUNTED ? `${MOST_COUNTED}+` : String(unread);
  Object.assign(badge, { textContent: count, hidden: !unread, role: "img" });
  badge.setAttribute("aria-label", fill(gettext("%(count)s unread"), { count }));
}

new KeptSocket("/ws/inbox", { onFrame: refresh });

// Settings says why, if this keeps failing.
renew().catch(() => {});
document.querySelector("[data-sign-out]")?.addEventListener("submit", turnOff);
