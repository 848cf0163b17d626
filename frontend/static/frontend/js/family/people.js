// The people in the user's care. The bar above the page lists them too, so a change to the list reloads it.
import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { Carers, Visits } from "./carers.js";
import { Access, NameFields, RELATIONS } from "./terms.js";

const reload = () => location.reload();

export function People({ people, ...shared }) {
  const [open, setOpen] = useState(null);
  const onClose = () => setOpen(null);
  const none = html`<p class="card empty">${gettext("Keep a record for a parent or a child who has no account, or ask an adult to share theirs.")}</p>`;
  return html`${people.length ? people.map((person) => html`<${Person} key=${person.id} person=${person} ...${shared} />`) : none}
    <div class="cluster">
      <${Button} kind="primary" icon="plus" label=${gettext("Start a record for someone")} onClick=${() => setOpen("add")} />
      <${Button} label=${gettext("Ask to see someone's record")} onClick=${() => setOpen("ask")} />
    </div>
    ${open === "add" && html`<${FormDialog} title=${gettext("Start a record for someone")} submitLabel=${gettext("Save")} onSubmit=${(values) => api.post("/people", values).then(reload)} onClose=${onClose}>
      <p class="small muted">${gettext("They need no account. Their reminders come to you, and you can hand the record over later.")}</p>
      <${NameFields} />
    <//>`}
    ${open === "ask" && html`<${FormDialog} title=${gettext("Ask to see someone's record")} submitLabel=${gettext("Make the link")} onSubmit=${(values) => shared.makeLink({ purpose: "ask", ...values })} onClose=${onClose}>
      <p class="small muted">${gettext("For an adult with an account of their own. They decide what you may do.")}</p>
      <${NameFields} />
    <//>`}`;
}

function Person({ person, ...shared }) {
  const [open, setOpen] = useState(null);
  const [isUnfolded, setIsUnfolded] = useState(false);
  const { id, name, relation, role, has_account } = person;
  const isKeeper = role === "manage" && !has_account;
  const onClose = () => setOpen(null);
  const link = useAction((purpose) => shared.makeLink({ purpose, person: id }));
  const quiet = (label, rest) => html`<${Button} kind="quiet" label=${label} ...${rest} />`;
  const opening = (dialog) => ({ onClick: () => setOpen(dialog) });

  return html`<article class="card stack stack-tight family-member" aria-label=${name}>
    <h3>${name} <span class="muted small">${[relation !== "other" && RELATIONS[relation], !has_account && gettext("No account")].filter(Boolean).join(" · ")}</span></h3>
    <${Access} ...${person} />
    <div class="cluster">
      <${Button} label=${gettext("Open the record")} href="/today?person=${id}" />
      ${isKeeper && html`<${Button} icon="smartphone" label=${gettext("Hand over the record")} onClick=${() => link.run("claim")} />`}
    </div>
    <div class="cluster care-actions">
      ${quiet(gettext("Profile"), { href: `/settings/profile?person=${id}` })}
      ${isKeeper && quiet(gettext("Language and units"), { href: `/settings/region?person=${id}` })}
      ${quiet(gettext("Rename"), opening("rename"))}
      ${person.may_help_reset && quiet(gettext("Help with the password"), opening("reset"))}
      ${!isKeeper && quiet(gettext("Stop looking after"), opening("leave"))}
    </div>
    ${isKeeper && html`<details onToggle=${({ target }) => setIsUnfolded(target.open)}>
      <summary>${gettext("Carers and alerts")}</summary>
      ${isUnfolded && html`<div class="stack stack-tight">
        <${Carers} person=${person} ...${shared} />
        <h3>${gettext("Who has looked")}</h3>
        <${Visits} person=${person} />
        <div class="care-actions">${quiet(gettext("Delete this record"), opening("delete"))}</div>
      </div>`}
    </details>`}
    <${Problem} text=${link.error?.message} />
    ${open === "rename" && html`<${FormDialog} title=${name} submitLabel=${gettext("Save")} onSubmit=${(values) => api.patch(`/people/${id}`, values).then(reload)} onClose=${onClose}>
      <${NameFields} ...${{ name, relation }} />
    <//>`}
    ${open === "reset" && html`<${FormDialog} title=${gettext("Help with the password")} submitLabel=${gettext("Make the link")} onSubmit=${() => shared.makeLink({ purpose: "reset", person: id })} onClose=${onClose}>
      <p>${fill(gettext("Do this only if %(name)s has asked. They will be told at once, and after a reset a notice with your name stays on their pages for 30 days."), { name })}</p>
    <//>`}
    ${open === "leave" && html`<${FormDialog} title=${name} submitLabel=${gettext("Stop looking after")} onSubmit=${() => api.delete(`/shares/${person.share}`).then(reload)} onClose=${onClose}>
      <p>${gettext("You will no longer see the record or be told of anything. What you entered stays.")}</p>
    <//>`}
    ${open === "delete" && html`<${DeleteDialog} ...${{ id, name, onClose }} />`}
  </article>`;
}

function DeleteDialog({ id, name, onClose }) {
  const pattern = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return html`<${FormDialog} title=${gettext("Delete the whole record?")} submitLabel=${gettext("Delete")} onSubmit=${() => api.delete(`/people/${id}`).then(reload)} onClose=${onClose}>
    <p>${gettext("All its readings, medicines and reminders are deleted for good.")}</p>
    <${Field} label=${fill(gettext("Type “%(name)s” to confirm"), { name })} pattern=${pattern} autocomplete="off" required />
  <//>`;
}
