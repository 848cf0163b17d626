import { formatPeriod, today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { lastDays } from "./view.js";

const RANGES = [
  [7, gettext("Week")],
  [30, gettext("Month")],
  [90, gettext("3 months")],
  [365, gettext("Year")],
  [0, gettext("All")],
];

export function SubjectPicker({ subjects, recorded, subject, onPick }) {
  const group = (label, isRecorded) => {
    const members = subjects.filter(({ metric }) => recorded.includes(metric) === isRecorded);
    const option = ({ metric, label }) =>
      html`<option key=${metric} value=${metric} selected=${metric === subject.metric}>${label}</option>`;
    return members.length > 0 && html`<optgroup label=${label}>${members.map(option)}</optgroup>`;
  };
  return html`<select class="grow" aria-label=${gettext("Measurement")} onChange=${(event) => onPick(event.target.value)}>
    ${group(gettext("With readings"), true)}${group(gettext("No readings yet"), false)}
  </select>`;
}

/** A row of buttons of which one is pressed. `options` is a list of `[value, label]`. */
export function Segments({ label, options, chosen, onPick }) {
  const segment = ([value, text]) =>
    html`<button type="button" aria-pressed=${String(value === chosen)} onClick=${() => onPick(value)}>${text}</button>`;
  return html`<div class="segments" role="group" aria-label=${label}>${options.map(segment)}</div>`;
}

export function PeriodPicker({ view, onChange }) {
  const [chosen] = RANGES.find(([days]) => lastDays(days).from === view.from && (view.to || today()) === today()) ?? [];
  return html`<${Segments} label=${gettext("Period")} options=${RANGES} chosen=${chosen} onPick=${(days) => onChange(lastDays(days))} />`;
}

/** Names the period on show, and lets the person choose any other. */
export function DatePicker({ chart, onChange }) {
  const [open, setOpen] = useState(false);
  // Either order means the same days.
  const submit = ({ one, other }) => onChange(one < other ? { from: one, to: other } : { from: other, to: one });
  const field = (name, label, date) =>
    html`<${Field} type="date" ...${{ name, label }} defaultValue=${date} min="1900-01-01" max=${today()} required />`;
  const title = gettext("Choose dates");
  const dialog = html`<${FormDialog} title=${title} submitLabel=${gettext("Show")} onSubmit=${submit} onClose=${() => setOpen(false)}>
    <div class="field-pair">${field("one", gettext("From"), chart.from)}${field("other", gettext("To"), chart.to)}</div>
  <//>`;
  return html`<${Button} kind="quiet" class="period icon-after" icon="pencil" label=${formatPeriod(chart.from, chart.to)} title=${title} onClick=${() => setOpen(true)} />
    ${open && dialog}`;
}
