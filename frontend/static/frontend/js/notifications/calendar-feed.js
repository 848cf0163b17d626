import { api } from "../api.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { copy } from "../ui/clipboard.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { HideDetails } from "./hide-details.js";

export function CalendarFeed() {
  const { data: feed, error, reload } = useResource("/calendar");
  const [url, setUrl] = useState(null);
  const [hidden, setHidden] = useState(null);
  const [asking, setAsking] = useState(null);

  async function makeLink() {
    setUrl((await api.post("/calendar")).url);
    await reload();
  }
  async function revoke() {
    await api.delete("/calendar");
    setUrl(null);
    setHidden(null);
    await reload();
  }
  async function hide(hide_details) {
    setHidden(hide_details);
    await api.patch("/calendar", { hide_details }).catch((failure) => {
      setHidden(!hide_details);
      throw failure;
    });
  }
  const change = useAction((step) => step());

  const lastRead = feed?.last_read_at
    ? fill(gettext("Last read by a calendar: %(when)s"), { when: formatInstant(feed.last_read_at) })
    : gettext("No calendar has read it yet.");
  const ask = (label, action) => html`<${Button} kind="quiet" label=${label} onClick=${() => setAsking({ label, action })} />`;
  const off = html`<div><${Button} icon="calendar" label=${gettext("Make a private link")} onClick=${() => change.run(makeLink)} /></div>`;
  const on = html`${url && html`<${Link} url=${url} />`}
    <p class="row-detail">${lastRead}</p>
    <${HideDetails} checked=${hidden ?? feed?.hide_details} onChange=${(value) => change.run(() => hide(value))} />
    <div class="cluster">${ask(gettext("Make a new link"), makeLink)}${ask(gettext("Revoke"), revoke)}</div>`;

  return html`<section class="stack stack-tight">
    <h2 class="section-title">${gettext("In your calendar")}</h2>
    <div class="card stack">
      <p>${gettext("Show your reminders in your own calendar. A calendar can take up to a day to notice a change.")}</p>
      <${Problem} text=${(change.error ?? error)?.message} />
      ${feed && (feed.on ? on : off)}
    </div>
    ${asking && html`<${FormDialog} title=${asking.label} submitLabel=${gettext("Confirm")} onSubmit=${asking.action} onClose=${() => setAsking(null)}>
      <p>${gettext("The present link will stop working at once.")}</p>
    <//>`}
  </section>`;
}

function Link({ url }) {
  return html`<div class="stack stack-tight" role="alert">
    <strong>${gettext("Use it now: it will not be shown again. Anyone who has it can see this calendar.")}</strong>
    <code class="secret">${url}</code>
    <div class="cluster">
      <${Button} kind="primary" href=${url.replace(/^https?/, "webcal")} label=${gettext("Add to my calendar")} />
      <${Button} icon="copy" label=${gettext("Copy")} onClick=${() => copy(url)} />
    </div>
  </div>`;
}
