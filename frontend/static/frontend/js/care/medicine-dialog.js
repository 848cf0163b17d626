import { api } from "../api.js";
import { today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { inTheirWords } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { ScheduleFields, scheduleOf, useSchedule } from "./schedule.js";

const SWITCHES = { as_needed: inTheirWords(gettext("I take it only when needed"), gettext("Taken only when needed")), dose_varies: gettext("The dose varies, so ask me each time") };

/** For a new medicine, or an existing one. `onSaved` gets it back with its cautions. */
export function MedicineDialog({ medicine, onSaved, onClose }) {
  const schedule = useSchedule();
  const [reminds, setReminds] = useState(false);
  const shown = (name) => String(medicine?.[name] ?? "");

  async function save(values) {
    const body = { ...values, started_on: values.started_on || null, on: values.on || null };
    for (const name in SWITCHES) body[name] = name in values;
    // Doses may have moved the stock since this page was loaded.
    if (medicine && values.stock === shown("stock")) delete body.stock;
    const saving = medicine
      ? api.patch(`/medicines/${medicine.id}`, body)
      : api.post("/medicines", { ...body, schedule: reminds ? scheduleOf(schedule) : null });
    onSaved(await saving);
  }

  const field = (name, label, rest) => html`<${Field} defaultValue=${shown(name)} autocomplete="off" ...${{ name, label, ...rest }} />`;
  const tick = ([name, label]) => html`<label class="check"><input type="checkbox" name=${name} defaultChecked=${medicine?.[name]} />${label}</label>`;
  const remind = html`<label class="check"><input type="checkbox" checked=${reminds} onChange=${() => setReminds(!reminds)} /><strong>${inTheirWords(gettext("Remind me to take it"), gettext("Set a reminder"))}</strong></label>
    ${reminds && html`<${ScheduleFields} schedule=${schedule} />`}`;

  return html`<${FormDialog} title=${medicine ? gettext("Edit the medicine") : gettext("Add a medicine")} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
    ${field("name", gettext("Name of the medicine"), { maxlength: 200, required: true })}
    ${field("strength", gettext("Strength"), { maxlength: 60, help: gettext("As on the box, such as 500 mg. Only the name is required.") })}
    <div class="two-fields">
      ${field("amount", gettext("Each dose"), { inputmode: "decimal", help: gettext("Such as 1 or 0.5") })}
      ${field("unit", gettext("Counted in"), { maxlength: 20, help: gettext("Such as tablets") })}
    </div>
    ${field("directions", gettext("Directions"), { maxlength: 200, help: gettext("Such as twice a day, with food") })}
    ${field("purpose", gettext("What it is for"), { maxlength: 200 })}
    <div>${Object.entries(SWITCHES).map(tick)}</div>
    <div class="two-fields">
      ${field("started_on", gettext("Started on"), { type: "date", max: today() })}
      ${field("stock", gettext("How many are left"), { inputmode: "decimal" })}
    </div>
    ${medicine ? field("on", gettext("The change holds from"), { type: "date", max: today(), defaultValue: today() }) : remind}
  <//>`;
}
