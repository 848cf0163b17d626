// Who can use a record, and who has: the user's own, or with `person` that of someone who has no account.
import { api } from "../api.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { Access, AccessFields, accessIn } from "./terms.js";

const VISITS_AT_A_TIME = 10;
const WHAT_IS_SHARED = gettext("A carer sees the profile, readings with their notes, meals, lab results, medicines, reminders and plans, and can ask their AI model about them. Never chats, memories, the journal or the voice diary.");

export function Carers({ person, revision, onChange, makeLink }) {
  const { data, error } = useResource("/shares", person && { person: person.id }, revision);
  const [inviting, setInviting] = useState(false);
  const invite = (values) => makeLink({ purpose: "offer", person: person?.id, ...accessIn(values) });
  return html`<${Problem} text=${error?.message} />
    ${data?.results.length === 0 && html`<p class="card empty">${gettext("Only you can see your record.")}</p>`}
    ${data?.results.map((share) => html`<${Carer} key=${share.id} ...${{ share, person, onChange }} />`)}
    <div><${Button} icon="plus" label=${gettext("Invite a carer")} onClick=${() => setInviting(true)} /></div>
    ${inviting && html`<${FormDialog} title=${gettext("Invite a carer")} submitLabel=${gettext("Make the link")} onSubmit=${invite} onClose=${() => setInviting(false)}>
      <p class="small muted">${WHAT_IS_SHARED}</p>
      <${AccessFields} />
    <//>`}`;
}

function Carer({ share, person, onChange }) {
  const [open, setOpen] = useState(null);
  const [path, onClose] = [`/shares/${share.id}`, () => setOpen(null)];
  const save = (values) => api.patch(path, { ...accessIn(values), may_help_reset: "may_help_reset" in values }).then(onChange);
  return html`<article class="card stack stack-tight family-member" aria-label=${share.carer}>
    <h3>${share.carer}</h3>
    <${Access} ...${share} />
    ${share.may_help_reset && html`<p class="small">${gettext("May help you reset your password.")}</p>`}
    <div class="cluster care-actions">
      <${Button} kind="quiet" label=${gettext("Change")} onClick=${() => setOpen("change")} />
      <${Button} kind="quiet" label=${gettext("Stop sharing")} onClick=${() => setOpen("revoke")} />
    </div>
    ${open === "change" && html`<${FormDialog} title=${share.carer} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
      <${AccessFields} ...${share} />
      ${!person && html`<div class="field">
        <label class="check"><input type="checkbox" name="may_help_reset" defaultChecked=${share.may_help_reset} />${gettext("They may help me reset my password")}</label>
        <p class="field-help">${gettext("They could then get into your account and read your chats, but never without your being told.")}</p>
      </div>`}
    <//>`}
    ${open === "revoke" && html`<${FormDialog} title=${gettext("Stop sharing?")} submitLabel=${gettext("Stop sharing")} onSubmit=${() => api.delete(path).then(onChange)} onClose=${onClose}>
      <p>${fill(gettext("%(name)s will no longer see the record or be told of anything. What they entered stays."), { name: share.carer })}</p>
    <//>`}
  </article>`;
}

export function Visits({ person }) {
  const [limit, setLimit] = useState(VISITS_AT_A_TIME);
  const { data, error } = useResource("/visits", { limit, ...(person && { person: person.id }) });
  function row({ id, visitor, first_at, last_at }) {
    const [first, last] = [first_at, last_at].map(formatInstant);
    return html`<li key=${id} class="row family-member"><span class="grow">
      <span class="row-title">${visitor ?? gettext("A carer who has since deleted their account")}</span>
      <span class="row-detail">${first === last ? first : `${first} – ${last.slice(-5)}`}</span>
    </span></li>`;
  }
  const none = html`<li class="empty">${gettext("Nobody else has looked.")}</li>`;
  return html`<${Problem} text=${error?.message} />
    ${data && html`<ul class="rows" role="list">${data.results.length ? data.results.map(row) : none}</ul>`}
    ${data?.next && html`<div><${Button} kind="quiet" label=${gettext("Show earlier ones")} onClick=${() => setLimit(limit + 5 * VISITS_AT_A_TIME)} /></div>`}`;
}
