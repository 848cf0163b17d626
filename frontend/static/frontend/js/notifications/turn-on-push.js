import { ApiError } from "../api.js";
import { gettext } from "../i18n.js";
import { obstacle, turnOn } from "../push.js";
import { Button, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

// Where the browser's push service is blocked, subscribing never ends.
const GIVE_UP_AFTER_MS = 45_000;

const OBSTACLES = {
  off: gettext("Notifications to devices are turned off on this site."),
  insecure: gettext("Browsers allow notifications only from an https:// address. Ask the administrator for one, or add another way below."),
  unsupported: gettext("This browser cannot show notifications. If you are inside WeChat, open this page in your phone's browser, or add another way below."),
  blocked: gettext("Notifications from HealthMate are blocked here. Allow them in the settings of your browser or phone, then reload this page."),
};

export function TurnOnPush({ available, onChange }) {
  const { run, busy, error } = useAction(async () => {
    const tooLong = new Promise((_resolve, reject) => setTimeout(reject, GIVE_UP_AFTER_MS));
    const isOn = await Promise.race([turnOn(), tooLong]).catch((failure) => {
      const detail = gettext("This browser could not reach its notification service. That is common in mainland China: add WeChat below instead.");
      throw failure instanceof ApiError ? failure : new ApiError(0, { detail });
    });
    if (!isOn) throw new ApiError(0, { detail: gettext("Nothing was turned on. When your browser asks, choose Allow.") });
    await onChange();
  });

  const reason = available ? obstacle() : "off";
  if (reason === "uninstalled") return html`<${InstallSteps} />`;
  if (reason) return html`<p class="card">${OBSTACLES[reason]}</p>`;
  return html`<div class="card stack">
    <p>${gettext("Get reminders here even when HealthMate is closed or the screen is locked.")}</p>
    <${Problem} text=${error?.message} />
    <div><${Button} kind="primary" icon="bell" label=${busy ? gettext("One moment…") : gettext("Turn on notifications")} onClick=${run} /></div>
  </div>`;
}

function InstallSteps() {
  return html`<div class="card stack stack-tight">
    <p>${gettext("On an iPhone or iPad (iOS 16.4 or later), first put HealthMate on your Home Screen:")}</p>
    <ol class="install-steps">
      <li>${gettext("Open this page in Safari, and tap the Share button.")}</li>
      <li>${gettext("Tap “Add to Home Screen”.")}</li>
      <li>${gettext("Open HealthMate from your Home Screen, sign in, and come back to this page.")}</li>
    </ol>
  </div>`;
}
