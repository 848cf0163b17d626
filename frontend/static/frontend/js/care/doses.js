import { api } from "../api.js";
import { fill, formatInstant, formatNumber, gettext } from "../i18n.js";
import { inTheirWords } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Icon, Problem } from "../ui/elements.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

export const amountText = (amount, unit) => `${formatNumber(amount)} ${unit}`.trim();

export const announceDoses = () => document.dispatchEvent(new Event("doses-changed"));

/** What has become of a dose, and the buttons that change it. */
export function DoseActions({ dose: given, onChange, readOnly }) {
  const [dose, setDose] = useState(given);
  const [asksAmount, setAsksAmount] = useState(false);
  const element = useRef();
  useEffect(() => setDose(given), [given]);

  async function send(action, body) {
    try {
      const changed = await api.post(`/doses/${dose.id}/${action}`, body);
      setDose(changed);
      element.current?.focus(); // The button that had the focus is gone.
      onChange?.(changed);
    } finally {
      announceDoses();
    }
  }
  const answer = useAction(send);
  const button = (kind, label, onClick) => html`<${Button} key=${label} disabled=${answer.busy} ...${{ kind, label, onClick }} />`;
  const hasCome = new Date(dose.due_at) <= Date.now();
  const take = () => (dose.dose_varies ? setAsksAmount(true) : answer.run("take"));
  const open = [
    button(hasCome && !dose.warning ? "primary" : "", inTheirWords(gettext("I took it"), gettext("Mark as taken")), take),
    button("quiet", gettext("Skip it"), () => answer.run("skip")),
    hasCome && !dose.snoozed_until && button("quiet", gettext("In 15 min"), () => answer.run("snooze")),
  ];
  const undo = button("quiet", gettext("Undo"), () => answer.run("undo"));

  return html`<div ref=${element} class="stack stack-tight dose-actions" tabindex="-1">
    <${Problem} text=${dose.warning} />
    <div class="cluster">
      ${(dose.state !== "due" || dose.snoozed_until) && html`<${Outcome} dose=${dose} />`}
      ${readOnly ? dose.state === "due" && html`<span class="muted">${gettext("Not marked yet")}</span>` : [dose.state === "due" && open, (dose.state !== "due" || dose.snoozed_until) && undo]}
    </div>
    <${Problem} text=${answer.error?.message} />
    ${asksAmount && html`<${AmountDialog} title=${dose.title} unit=${dose.unit} onSubmit=${(body) => send("take", body)} onClose=${() => setAsksAmount(false)} />`}
  </div>`;
}

function Outcome({ dose: { state, answered_at, snoozed_until, amount, unit } }) {
  const when = { when: formatInstant(snoozed_until ?? answered_at) };
  const [icon, text] = {
    taken: ["check", [fill(gettext("Taken: %(when)s"), when), amount && unit && amountText(amount, unit)].filter(Boolean).join(" · ")],
    skipped: ["x", gettext("Skipped")],
    due: ["clock", fill(gettext("I will ask again: %(when)s"), when)],
  }[state];
  return html`<span class="dose-outcome" data-state=${state}><${Icon} name=${icon} />${text}</span>`;
}

export function AmountDialog({ title, unit, usual, onSubmit, onClose, children }) {
  const label = unit ? fill(gettext("How much did you take? (%(unit)s)"), { unit }) : gettext("How much did you take?");
  return html`<${FormDialog} submitLabel=${inTheirWords(gettext("I took it"), gettext("Mark as taken"))} ...${{ title, onSubmit, onClose }}>
    <${Field} name="amount" label=${label} defaultValue=${String(usual ?? "")} inputmode="decimal" autocomplete="off" required autofocus />
    ${children}
  <//>`;
}
