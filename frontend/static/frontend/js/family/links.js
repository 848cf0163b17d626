import { api } from "../api.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { copy } from "../ui/clipboard.js";
import { Dialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";

const PURPOSES = {
  ask: [gettext("Request to see a record"), gettext("They scan this or open the link, sign in, and choose what to share with you.")],
  offer: [gettext("Invitation for a carer"), gettext("Your carer scans this or opens the link, and signs in. Whoever has it gets the record, so give it to them alone.")],
  claim: [gettext("Hand over the record"), gettext("Ask them to point their own phone's camera at this and tap the link. They choose a password, and what you may still see.")],
  reset: [gettext("Help with the password"), gettext("Ask them to point their own phone's camera at this, and let them choose the new password themselves. They have been told that you made this link.")],
};
const ONLY_HERE = ["localhost", "127.0.0.1", "[::1]"];

export function LinkDialog({ link: { purpose, url, qr_code, expires_at }, onClose }) {
  const [title, advice] = PURPOSES[purpose];
  const isUnreachable = ONLY_HERE.includes(new URL(url).hostname);
  return html`<${Dialog} ...${{ title, onClose }}>
    <p>${advice}</p>
    <img class="family-qr" src=${qr_code} alt=${gettext("QR code of the link")} />
    <p class="secret small">${url}</p>
    <${Problem} text=${isUnreachable && gettext("This address works only on this computer. Ask whoever runs the site to set its public address.")} />
    <p class="small muted">${fill(gettext("It works once, until %(when)s. It is not shown again."), { when: formatInstant(expires_at) })}</p>
    <div class="cluster dialog-actions">
      <${Button} icon="copy" label=${gettext("Copy the link")} onClick=${() => copy(url)} />
      <${Button} kind="primary" label=${gettext("Done")} onClick=${onClose} />
    </div>
  <//>`;
}

export function OpenLinks({ people, revision, onChange }) {
  const links = useResource("/family-links", null, revision).data?.results ?? [];
  const cancel = useAction((id) => api.delete(`/family-links/${id}`).finally(onChange));
  if (!links.length) return null;
  const row = ({ id, purpose, name, person, expires_at }) => html`<li key=${id} class="row">
    <span class="grow">
      <span class="row-title">${[PURPOSES[purpose][0], name || people.find((one) => one.id === person)?.name].filter(Boolean).join(" · ")}</span>
      <span class="row-detail">${fill(gettext("Until %(when)s"), { when: formatInstant(expires_at) })}</span>
    </span>
    <${Button} kind="quiet" label=${gettext("Cancel")} onClick=${() => cancel.run(id)} />
  </li>`;
  return html`<section class="stack stack-tight" aria-labelledby="links-title">
    <h2 id="links-title" class="section-title">${gettext("Links not yet used")}</h2>
    <${Problem} text=${cancel.error?.message} />
    <ul class="rows" role="list">${links.map(row)}</ul>
  </section>`;
}
