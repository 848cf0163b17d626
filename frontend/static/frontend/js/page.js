// What every page does.
import { keepBlinking } from "./blink.js";
import { toast } from "./ui/toast.js";
import { followViewport } from "./viewport.js";

followViewport();
keepBlinking();

const messages = [...document.querySelectorAll("[data-toast]")].map((message) => message.textContent);
if (messages.length) toast(messages.join(" "));

document.querySelector("[aria-invalid=true]")?.focus();

for (const input of document.querySelectorAll("input[type=hidden][name=timezone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// Drafts must not outlive a sign-out on a shared device.
document.querySelector("[data-sign-out]")?.addEventListener("submit", () => sessionStorage.clear());
