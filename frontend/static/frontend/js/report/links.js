import { api } from "../api.js";
import { formatPeriod } from "../calendar.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { copy } from "../ui/clipboard.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";

const LIFETIMES = [
  [1, gettext("One day")],
  [7, gettext("One week")],
  [30, gettext("30 days")],
];

export function Links({ period }) {
  const { data, error, reload } = useResource("/report/links");
  const [days, setDays] = useState(7);
  const [made, setMade] = useState(null);
  const change = useAction(async (step) => {
    await step();
    await reload();
  });
  const make = () => change.run(async () => setMade(await api.post("/report/links", { ...period, days })));
  const revoke = (link) => change.run(() => api.delete(`/report/links/${link.id}`));
  const links = data?.results ?? [];

  return html`<section class="stack stack-tight">
    <h2 class="section-title">${gettext("Share by a link")}</h2>
    <div class="card stack">
      <p>${gettext("Anyone who has the link can open this report, with no account. It shows the record as it is when opened.")}</p>
      <${Field} as="select" label=${gettext("The link works for")} value=${days} onChange=${(event) => setDays(Number(event.target.value))}>
        ${LIFETIMES.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
      <//>
      <${Problem} text=${(change.error ?? error)?.message} />
      <div><${Button} icon="plus" label=${gettext("Make a link")} disabled=${change.busy} onClick=${make} /></div>
      ${links.some(({ id }) => id === made?.id) && html`<${NewLink} link=${made} />`}
    </div>
    ${links.length > 0 && html`<ul class="rows" role="list">${links.map((link) => html`<${Row} key=${link.id} ...${{ link, revoke }} />`)}</ul>`}
  </section>`;
}

function NewLink({ link }) {
  // On a phone it would appear below the screen's edge.
  const box = useRef();
  useEffect(() => void box.current.scrollIntoView({ block: "center" }), [link]);
  return html`<div ref=${box} class="stack stack-tight" role="alert">
    <strong>${gettext("Copy it now, or let the doctor scan it. It will not be shown again.")}</strong>
    <img class="qr-code" src=${link.qr_code} alt=${gettext("The link as a QR code")} />
    <code class="secret">${link.url}</code>
    <div><${Button} kind="primary" icon="copy" label=${gettext("Copy")} onClick=${() => copy(link.url)} /></div>
  </div>`;
}

function Row({ link, revoke }) {
  const title = link.from ? formatPeriod(link.from, link.to) : gettext("All records");
  const until = fill(gettext("Works until %(when)s"), { when: formatInstant(link.expires_at) });
  const opened = link.last_opened_at
    ? fill(gettext("Last opened: %(when)s"), { when: formatInstant(link.last_opened_at) })
    : gettext("Not opened yet");
  return html`<li class="row">
    <span class="grow">
      <span class="row-title">${title}</span>
      <span class="row-detail">${until}</span>
      <span class="row-detail">${opened}</span>
    </span>
    <${Button} kind="quiet" label=${gettext("Revoke")} onClick=${() => revoke(link)} />
  </li>`;
}
