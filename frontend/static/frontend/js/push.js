// This browser's push subscription.
import { api } from "./api.js";

// Holds `{user, id, hide_details}`: who turned push on here, and their channel.
const STORED = "push";
const { user } = document.querySelector(".shell").dataset;
const agent = navigator.userAgent;
// An iPad calls itself a Mac.
const isApple = /iPhone|iPad/.test(agent) || (/Mac/.test(agent) && navigator.maxTouchPoints > 1);

/** Why push cannot be turned on here, if it cannot: `insecure`, `uninstalled`, `unsupported` or `blocked`. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isApple && !navigator.standalone ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "blocked" : null;
}

/** The channel that this user has in this browser, as it was last seen. */
export function thisDevice() {
  const stored = JSON.parse(localStorage.getItem(STORED));
  return stored?.user === user ? stored : null;
}

export function remember({ id, hide_details }) {
  localStorage.setItem(STORED, JSON.stringify({ user, id, hide_details }));
}

/** Call it straight from a tap: Safari asks for permission only then. False if that is refused. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await register();
  return true;
}

export async function turnOff() {
  localStorage.removeItem(STORED);
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
}

/** On each visit, since a push service may drop a subscription and tell nobody. */
export async function renew() {
  if (!localStorage.getItem(STORED)) return;
  if (!thisDevice()) return turnOff(); // Someone else has signed in here.
  if (!obstacle() && Notification.permission === "granted") await register();
}

async function register() {
  await navigator.serviceWorker.register("/service-worker.js");
  const [{ pushManager }, { key }] = await Promise.all([navigator.serviceWorker.ready, api.get("/push/subscription")]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // The site's key has changed since this browser subscribed.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  const hidden = Boolean(thisDevice()?.hide_details);
  remember(await api.put("/push/subscription", { endpoint, keys, device: deviceName(), hide_details: hidden }));
}

function deviceName() {
  const first = (names) => Object.keys(names).find((name) => names[name].test(agent));
  const system = first({ iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Windows/, Mac: /Mac/, Linux: /Linux/ });
  const browser = first({ Edge: /Edg/, Firefox: /Firefox/, Samsung: /SamsungBrowser/, Chrome: /Chrome/, Safari: /Safari/ });
  return [system, browser].filter(Boolean).join(" · ") || undefined;
}
