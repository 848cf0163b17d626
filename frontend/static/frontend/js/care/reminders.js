import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { inTheirWords, mayWrite } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { MEALS, ScheduleFields, scheduleOf, useSchedule } from "./schedule.js";

export function Reminders({ revision, onChange }) {
  const { data, error } = useResource("/reminders", { limit: 1000 }, revision);
  const routine = useResource("/routine", null, revision).data;
  const [open, setOpen] = useState(null);
  const close = () => setOpen(null);
  const row = (reminder) => html`<${ReminderRow} key=${reminder.id} ...${{ reminder, onChange }} />`;
  const none = html`<li class="empty">${gettext("No reminders yet. Add one here, or say it in the chat: “remind me every day at 8am to take my pills”.")}</li>`;
  const zone = document.documentElement.dataset.timezone;

  return html`<section id="reminders" class="stack stack-tight" aria-labelledby="reminders-title">
    <h2 id="reminders-title" class="section-title">${gettext("Reminders")}</h2>
    <${Problem} text=${error?.message} />
    ${data && html`<ul class="rows" role="list">${data.results.length ? data.results.map(row) : none}</ul>`}
    ${mayWrite && html`<div class="cluster">
      <${Button} kind="primary" icon="plus" label=${gettext("Add a reminder")} onClick=${() => setOpen("new")} />
      ${routine && html`<${Button} kind="quiet" icon="utensils" label=${inTheirWords(gettext("My meal times"), gettext("Meal times"))} onClick=${() => setOpen("routine")} />`}
    </div>`}
    <p class="small muted">${fill(gettext("Times are on your clock (%(zone)s) unless another is named."), { zone })}</p>
    ${open === "new" && html`<${ReminderDialog} onChange=${onChange} onClose=${close} />`}
    ${open === "routine" && html`<${RoutineDialog} routine=${routine} onChange=${onChange} onClose=${close} />`}
  </section>`;
}

function ReminderRow({ reminder, onChange }) {
  const [open, setOpen] = useState(null);
  const close = () => setOpen(null);
  const path = `/reminders/${reminder.id}`;
  const pausing = useAction(() => api.patch(path, { paused: !reminder.paused }).then(onChange));
  const next = reminder.paused ? html`<span class="badge">${gettext("Paused")}</span>` : fill(gettext("Next: %(when)s"), { when: reminder.next_text });

  return html`<li class="row care-row" aria-label=${reminder.title}>
    <div class="grow">
      <span class="row-title">${reminder.title}</span>
      <span class="row-detail">${reminder.schedule_text}</span>
      <span class="row-detail">${next}</span>
      <${Problem} text=${pausing.error?.message} />
    </div>
    ${mayWrite && html`<div class="cluster care-actions">
      <${Button} kind="quiet" label=${gettext("Edit")} onClick=${() => setOpen("edit")} />
      <${Button} kind="quiet" label=${reminder.paused ? gettext("Resume") : gettext("Pause")} onClick=${() => pausing.run()} />
      <${Button} kind="quiet" label=${gettext("Delete")} onClick=${() => setOpen("delete")} />
    </div>`}
    ${open === "edit" && html`<${ReminderDialog} reminder=${reminder} onChange=${onChange} onClose=${close} />`}
    ${open === "delete" && html`<${FormDialog} title=${gettext("Delete this reminder?")} submitLabel=${gettext("Delete")} onSubmit=${() => api.delete(path).then(onChange)} onClose=${close}>
      <p><strong>${reminder.title}</strong></p><p>${reminder.schedule_text}</p>
    <//>`}
  </li>`;
}

/** For a new reminder, perhaps of a `medicine`, or for an existing `reminder`. */
export function ReminderDialog({ reminder, medicine, onChange, onClose }) {
  const schedule = useSchedule(reminder);
  const [untouched] = useState(schedule.draft);
  const zone = reminder?.timezone ?? document.documentElement.dataset.timezone;

  async function save({ title, pinned }) {
    const timing = reminder && schedule.draft === untouched ? {} : scheduleOf(schedule);
    const body = { title, pinned: Boolean(pinned), medicine: medicine?.id, ...timing };
    const saved = await (reminder ? api.patch(`/reminders/${reminder.id}`, body) : api.post("/reminders", body));
    if (saved.next_text) toast(fill(gettext("Next: %(when)s"), { when: saved.next_text }));
    onChange();
  }

  return html`<${FormDialog} title=${reminder ? gettext("Edit the reminder") : gettext("Add a reminder")} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
    <${Field} name="title" label=${gettext("Remind me to…")} defaultValue=${reminder?.title ?? (medicine ? `${medicine.name} ${medicine.strength}`.trim() : "")} maxlength="200" autocomplete="off" required />
    <${ScheduleFields} schedule=${schedule} />
    <label class="check"><input type="checkbox" name="pinned" defaultChecked=${reminder?.pinned} />${fill(gettext("Keep to %(zone)s time when I travel"), { zone })}</label>
  <//>`;
}

function RoutineDialog({ routine, onChange, onClose }) {
  const field = ([name, label]) => html`<${Field} type="time" defaultValue=${routine[name]} required ...${{ name, label }} />`;
  return html`<${FormDialog} title=${inTheirWords(gettext("My meal times"), gettext("Meal times"))} submitLabel=${gettext("Save")} onSubmit=${(times) => api.patch("/routine", times).then(onChange)} onClose=${onClose}>
    <p>${gettext("Reminders before or after a meal come half an hour from these times, and move when you change them.")}</p>
    <div class="two-fields">${Object.entries(MEALS).map(field)}</div>
  <//>`;
}
