import { api, ApiError } from "../api.js";
import { formatDate, today } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { inTheirWords, mayWrite } from "../open-record.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { Button, Field, Note, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { AmountDialog, amountText } from "./doses.js";
import { MedicineDialog } from "./medicine-dialog.js";
import { ReminderDialog } from "./reminders.js";

const LIMITS = gettext("HealthMate looks only for listed allergies and repeated ingredients among common medicines. Ask your doctor or pharmacist whether your medicines go together.");

export function Medicines({ revision, onChange }) {
  const { data, error } = useResource("/medicines", { stopped: true, limit: 1000 }, revision);
  const [adding, setAdding] = useState(false);
  const [cautioned, setCautioned] = useState(null);
  const all = data?.results ?? [];
  const [current, stopped] = [false, true].map((isStopped) => all.filter((one) => Boolean(one.stopped_on) === isStopped));
  const card = (medicine) => html`<${MedicineCard} key=${medicine.id} ...${{ medicine, onChange }} />`;

  function added(medicine) {
    if (medicine.cautions.length) setCautioned(medicine);
    onChange();
  }

  return html`<section id="medicines" class="stack stack-tight" aria-labelledby="medicines-title">
    <h2 id="medicines-title" class="section-title">${gettext("Medicines")}</h2>
    <${Problem} text=${error?.message} />
    ${data && !current.length && html`<p class="card empty">${gettext("No medicines yet. Add one here, or say it in the chat: “I take metformin 500 mg twice a day”.")}</p>`}
    ${current.map(card)}
    ${mayWrite && html`<div><${Button} kind="primary" icon="plus" label=${gettext("Add a medicine")} onClick=${() => setAdding(true)} /></div>`}
    ${current.length > 0 && html`<p class="small muted">${LIMITS}</p>`}
    ${stopped.length > 0 && html`<details><summary>${gettext("Medicines you have stopped")}</summary><div class="stack stack-tight">${stopped.map(card)}</div></details>`}
    ${adding && html`<${MedicineDialog} onSaved=${added} onClose=${() => setAdding(false)} />`}
    ${cautioned && !adding && html`<${Dialog} title=${gettext("Saved. Please read this")} onClose=${() => setCautioned(null)}>
      <${Cautions} medicine=${cautioned} />
      <${Button} kind="primary" label=${gettext("I understand")} onClick=${() => setCautioned(null)} />
    <//>`}
  </section>`;
}

function Cautions({ medicine }) {
  return medicine.cautions.map(({ kind, text }) => (kind === "unknown" ? html`<${Note}>${text}<//>` : html`<${Problem} text=${text} />`));
}

function MedicineCard({ medicine, onChange }) {
  const [open, setOpen] = useState(null);
  const { id, name, strength, stopped_on, history, reminders } = medicine;
  const onClose = () => setOpen(null);
  const button = (dialog, label, kind = "quiet") => html`<${Button} kind=${kind} label=${label} onClick=${() => setOpen(dialog)} />`;
  const isScheduled = reminders.some(({ next_at, paused }) => next_at || paused);
  const onDay = (action, title, submitLabel) => html`<${FormDialog} onSubmit=${(day) => api.post(`/medicines/${id}/${action}`, day).then(onChange)} ...${{ title, submitLabel, onClose }}>
    <p><strong>${medicine.summary}</strong></p>
    <${Field} type="date" name="on" label=${gettext("From which day?")} defaultValue=${today()} max=${today()} required />
  <//>`;
  const dialogs = {
    edit: html`<${MedicineDialog} medicine=${medicine} onSaved=${onChange} onClose=${onClose} />`,
    remind: html`<${ReminderDialog} ...${{ medicine, onChange, onClose }} />`,
    take: html`<${ExtraDoseDialog} ...${{ medicine, onChange, onClose }} />`,
    stop: onDay("stop", gettext("Have you stopped taking it?"), gettext("Mark as stopped")),
    restart: onDay("restart", gettext("Are you taking it again?"), gettext("Mark as started")),
    delete: html`<${FormDialog} title=${gettext("Delete this medicine?")} submitLabel=${gettext("Delete")} onSubmit=${() => api.delete(`/medicines/${id}`).then(onChange)} onClose=${onClose}>
      <p>${gettext("Its history, doses and reminders go with it. If you did take it once, mark it as stopped instead.")}</p>
    <//>`,
  };
  const line = ({ date, kind_label, summary }) => html`<li><strong>${formatDate(date)} · ${kind_label}</strong><span class="row-detail">${summary}</span></li>`;

  return html`<article class="card stack stack-tight medicine" aria-label=${name}>
    <h3>${name} <span class="muted">${strength}</span></h3>
    <${Facts} medicine=${medicine} />
    <${Cautions} medicine=${medicine} />
    ${mayWrite && html`<div class="cluster care-actions">
      ${stopped_on
        ? button("restart", gettext("Taking it again"))
        : [
            !isScheduled && button("take", inTheirWords(gettext("I took one"), gettext("Mark as taken"))),
            !isScheduled && !medicine.as_needed && button("remind", inTheirWords(gettext("Remind me"), gettext("Set a reminder"))),
            button("edit", gettext("Edit")),
            button("stop", inTheirWords(gettext("I stopped it"), gettext("Mark as stopped"))),
          ]}
    </div>`}
    <details>
      <summary>${gettext("History")}</summary>
      <ol class="stack stack-tight medicine-history" role="list">${[...history].reverse().map(line)}</ol>
      ${mayWrite && html`<div class="care-actions">${button("delete", gettext("Added by mistake? Delete it"))}</div>`}
    </details>
    ${dialogs[open]}
  </article>`;
}

function Facts({ medicine }) {
  const { amount, unit, stock, days_of_stock, adherence, reminders, stopped_on } = medicine;
  const dose = [
    medicine.dose_varies ? gettext("Varies") : amount && amountText(amount, unit),
    medicine.directions || (medicine.as_needed && gettext("When needed")),
  ];
  const left = stock !== null && [
    amountText(stock, unit),
    days_of_stock > 1 && ` · ${fill(gettext("about %(days)s days"), { days: days_of_stock })}`,
    medicine.needs_refill && html` <span class="badge badge-warning">${gettext("Time to get more")}</span>`,
  ];
  const facts = [
    [gettext("Dose"), dose.filter(Boolean).join(" · ")],
    [gettext("For"), medicine.purpose],
    [gettext("Reminder"), reminders.filter(({ next_at }) => next_at).map(({ schedule_text }) => schedule_text).join(" · ")],
    [gettext("Left"), !stopped_on && left],
    [gettext("30 days"), adherence.due && fill(gettext("%(taken)s of %(due)s doses taken (%(share)s)"), { ...adherence, share: `${adherence.percent}%` })],
    [gettext("Stopped on"), stopped_on && formatDate(stopped_on)],
  ].filter(([, value]) => value);
  return facts.length > 0 && html`<dl class="facts">${facts.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

/** After the double-dose warning, a tick records the dose all the same. */
function ExtraDoseDialog({ medicine, onChange, onClose }) {
  const [isWarned, setIsWarned] = useState(false);
  async function take({ amount, again }) {
    try {
      await api.post(`/medicines/${medicine.id}/doses`, { amount, again: Boolean(again) });
    } catch (error) {
      if (error instanceof ApiError && error.code === "double_dose") setIsWarned(true);
      throw error;
    }
    toast(gettext("Marked as taken. You can undo it on Today."));
    onChange();
  }
  const usual = medicine.dose_varies ? null : (medicine.amount ?? 1);
  return html`<${AmountDialog} title=${medicine.name} unit=${medicine.unit} onSubmit=${take} ...${{ usual, onClose }}>
    ${isWarned && html`<label class="check"><input type="checkbox" name="again" />${gettext("I really did take another")}</label>`}
  <//>`;
}
