import { api } from "../api.js";
import { fill, formatDay, gettext } from "../i18n.js";
import { copy } from "../ui/clipboard.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

// The narrowest comes first, and is chosen unless the user picks another.
const SCOPES = {
  readings: [gettext("Readings only"), gettext("Add and see readings. For a watch, scales or a phone automation.")],
  read: [gettext("Read only"), gettext("See your records and conversations, and change nothing.")],
  chat: [gettext("Chat only"), gettext("For another chat app. By chatting, it can see and change your records.")],
  full: [gettext("Full access"), gettext("Everything, including exporting your data and making tokens.")],
};

function Tokens() {
  const { data, error, reload } = useResource("/tokens");
  const [creating, setCreating] = useState(false);
  const [created, setCreated] = useState(null);
  const [revoking, setRevoking] = useState(null);

  async function create({ name, scope }) {
    setCreated(await api.post("/tokens", { name, scope }));
    reload();
  }

  async function revoke() {
    await api.delete(`/tokens/${revoking.id}`);
    if (revoking.id === created?.id) setCreated(null);
    reload();
  }

  const row = (token) => html`<${TokenRow} key=${token.id} token=${token} onRevoke=${() => setRevoking(token)} />`;
  const createDialog = html`<${FormDialog} title=${gettext("New token")} submitLabel=${gettext("Create")} onSubmit=${create} onClose=${() => setCreating(false)}>
    <${Field} name="name" label=${gettext("What is it for?")} required />
    <${ScopeChoice} />
  <//>`;
  const revokeDialog = html`<${FormDialog} title=${gettext("Revoke this token?")} submitLabel=${gettext("Revoke")} onSubmit=${revoke} onClose=${() => setRevoking(null)}>
    <p>${fill(gettext("Whatever uses “%(name)s” will stop working at once."), { name: revoking?.name })}</p>
  <//>`;
  const none = html`<li class="empty">${gettext("You have no tokens. You need none to use HealthMate here.")}</li>`;

  return html`<${Problem} text=${error?.message} />
    ${created && html`<${Secret} token=${created.token} />`}
    ${data && html`<ul class="rows" role="list">${data.results.length ? data.results.map(row) : none}</ul>`}
    <div><${Button} kind="primary" icon="plus" label=${gettext("New token")} onClick=${() => setCreating(true)} /></div>
    ${creating && createDialog}${revoking && revokeDialog}`;
}

function ScopeChoice() {
  const option = ([scope, [title, detail]], index) => html`<label class="row check">
    <input type="radio" name="scope" value=${scope} defaultChecked=${index === 0} />
    <span class="grow"><span class="row-title">${title}</span> <span class="row-detail">${detail}</span></span>
  </label>`;
  return html`<fieldset class="field">
    <legend>${gettext("What may it do?")}</legend>
    <div class="rows">${Object.entries(SCOPES).map(option)}</div>
  </fieldset>`;
}

function Secret({ token }) {
  return html`<div class="card stack" role="alert">
    <h2>${gettext("Copy it now. It will not be shown again.")}</h2>
    <code class="secret">${token}</code>
    <div><${Button} icon="copy" label=${gettext("Copy")} onClick=${() => copy(token)} /></div>
  </div>`;
}

function TokenRow({ token, onRevoke }) {
  const used = token.last_used_at
    ? fill(gettext("Last used: %(day)s"), { day: formatDay(token.last_used_at) })
    : gettext("Never used");
  return html`<li class="row">
    <span class="grow"><span class="row-title">${token.name}</span><span class="row-detail">${SCOPES[token.scope][0]} · ${used}</span></span>
    <${Button} kind="quiet" label=${gettext("Revoke")} onClick=${onRevoke} />
  </li>`;
}

render(html`<${Tokens} />`, document.getElementById("tokens"));
