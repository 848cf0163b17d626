import { DoseActions } from "../care/doses.js";
import { formatInstant, gettext } from "../i18n.js";
import { Button } from "../ui/elements.js";
import { html } from "../ui/preact.js";

/** One notification. `doses` are those of its own that get buttons here. */
export function Notice({ notification, doses = notification.doses, isNew, onChange, onOpen }) {
  const { text, at, link } = notification;
  const buttons = (dose) => html`<div key=${dose.id} class="stack stack-tight" role="group" aria-label=${dose.title}>
    ${notification.doses.length > 1 && html`<strong>${dose.title}</strong>`}
    <${DoseActions} dose=${dose} onChange=${onChange} />
  </div>`;
  const label = link.startsWith("/chat/") ? gettext("Reply") : gettext("Open");
  return html`<div class="grow stack stack-tight">
    <div>
      <p class="notice-text">${text}</p>
      <p class="row-detail">${formatInstant(at)} ${isNew && html`<span class="badge">${gettext("New")}</span>`}</p>
    </div>
    ${doses.map(buttons)}
    ${link !== "/today" && html`<div><${Button} href=${link} label=${label} onClick=${onOpen} /></div>`}
  </div>`;
}
