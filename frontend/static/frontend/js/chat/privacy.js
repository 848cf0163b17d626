import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Button, Note, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

export function PrivateNote() {
  const text = gettext("Private chat: nothing here is remembered or goes in the journal. Readings are still saved.");
  return html`<div class="small"><${Note} icon="lock">${text}<//></div>`;
}

export function StartPrivateChat() {
  const start = useAction(async () => location.assign(`/chat/${(await api.post("/threads", { private: true })).id}`));
  return html`<div class="centered">
    <${Button} kind="quiet" icon="lock" label=${gettext("Start a private chat")} onClick=${start.run} />
    <${Problem} text=${start.error?.message} />
  </div>`;
}

export function PrivateField({ thread }) {
  const label = gettext("Private");
  const help = gettext("Nothing in this chat is remembered. What already was is forgotten.");
  return html`<label class="check">
    <input type="checkbox" name="private" defaultChecked=${thread.private} />
    <span>${label} <span class="row-detail">${help}</span></span>
  </label>`;
}
