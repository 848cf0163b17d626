// Shows pushes and carries out their buttons. It handles no fetch, so it keeps no page and no health data.
// {% load static %}It is served from the site's root, so that it may steer any of the site's pages.

const ICON = "{% static 'frontend/icons/192.png' %}";
const BADGE = "{% static 'frontend/icons/badge.png' %}";
const BUTTON_URL = "{% url 'push-button' %}";
const TIMEOUT_MS = 20_000;

function show(push, options) {
  const { text, tag, actions } = push;
  return self.registration.showNotification("HealthMate", { body: text, tag, actions, icon: ICON, badge: BADGE, data: push, ...options });
}

/** Safari withdraws its permission if a push shows nothing, so even one that cannot be read is shown. */
function read(data) {
  try {
    return { ...data.json() };
  } catch {
    return {};
  }
}

async function press(push, action) {
  try {
    const response = await fetch(BUTTON_URL, {
      method: "POST",
      credentials: "omit",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ticket: push.ticket, action }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error("The button was refused.");
    await show(await response.json(), { silent: true });
  } catch {
    await show(push, { body: `${push.failed}\n${push.text}`, requireInteraction: true });
  }
}

async function open(link = "/today") {
  const [page] = await self.clients.matchAll({ type: "window" });
  if (!page) return self.clients.openWindow(link);
  await page.focus();
  return page.navigate(link);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const push = read(event.data);
  event.waitUntil(show(push, { requireInteraction: Boolean(push.actions) }));
});

self.addEventListener("notificationclick", (event) => {
  const push = event.notification.data;
  if (event.action) return event.waitUntil(press(push, event.action));
  event.notification.close();
  event.waitUntil(open(push.link));
});
