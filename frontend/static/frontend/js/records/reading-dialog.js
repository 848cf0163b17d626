import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { Choices, MAX_NOTE_CHARS, When } from "./fields.js";
import { amountToEdit, amountTyped, Measure, unitSentFor } from "./measure.js";
import { isSleep, PRESSURE } from "./subjects.js";

const SCALE_HELP = {
  mood: gettext("1 is very low, 5 is very good."),
  pain: gettext("0 is no pain, 10 is the worst you can imagine."),
};

/** `subject` is an entry of /metrics. `onSaved` gets the stored rows, with their triage. */
export function NewReadingDialog({ subject, onSaved, onClose }) {
  const boxes = subject.fields.map((field, index) => ({ ...field, subject, name: `${index}.value` }));
  if (subject.metric === PRESSURE) {
    // A pressure monitor shows the pulse as well.
    const pulse = { metric: "heart_rate", unit: "bpm", unit_label: gettext("bpm") };
    boxes.push({
      metric: pulse.metric,
      subject: pulse,
      name: "2.value",
      label: gettext("Pulse (optional)"),
      optional: true,
    });
  }
  async function save(values) {
    const { at, context, note } = values;
    const rows = boxes.flatMap(({ metric, subject, name, optional }) => {
      const value = amountTyped(subject, values, name);
      return optional && value === null
        ? []
        : { metric, value: value ?? "", unit: unitSentFor(subject), at, context, note };
    });
    onSaved(await api.post("/readings", rows));
  }
  return html`<${ReadingForm} ...${{ subject, boxes, save, onClose }} />`;
}

export function EditReadingDialog({ subject, reading, onSaved, onClose }) {
  const box = (name, { metric, value }, shown) => ({
    ...subject.fields.find((field) => field.metric === metric),
    subject,
    name,
    amount: amountToEdit(subject, { stored: value, shown }),
  });
  const { partner, display } = reading;
  const boxes = [
    box("value", reading, display.value),
    ...(partner ? [box("partner_value", partner, partner.value)] : []),
  ];
  async function save(values) {
    const { at, context, note } = values;
    const amounts = Object.fromEntries(boxes.map(({ name }) => [name, amountTyped(subject, values, name) ?? ""]));
    onSaved(await api.patch(`/readings/${reading.id}`, { ...amounts, unit: unitSentFor(subject), at, context, note }));
  }
  return html`<${ReadingForm} ...${{ subject, reading, boxes, save, onClose }} />`;
}

/** Each box is named as the API names it in a refusal. */
function ReadingForm({ subject, reading, boxes, save, onClose }) {
  const [refused, setRefused] = useState({});
  const submit = (values) =>
    save(values).catch((error) => {
      setRefused(error.fields ?? {});
      throw error;
    });
  const measure = (box, index) =>
    html`<${Measure} ...${box} invalid=${box.name in refused} autofocus=${!reading && !index} />`;
  const isScale = subject.unit === "scale" && Number.isInteger(reading?.value ?? 0);
  return html`<${FormDialog} title=${subject.label} submitLabel=${gettext("Save")} onSubmit=${submit} onClose=${onClose}>
    ${isScale ? html`<${Scale} ...${boxes[0]} />` : html`<div class="field-pair">${boxes.map(measure)}</div>`}
    <${ContextField} subject=${subject} chosen=${reading?.context} />
    <${When} entry=${reading} dateLabel=${isSleep(subject.metric) ? gettext("Day you woke up") : undefined} />
    <${Field} name="note" label=${gettext("Note (optional)")} defaultValue=${reading?.note ?? ""} maxlength=${MAX_NOTE_CHARS} autocomplete="off" />
  <//>`;
}

function Scale({ metric, name, label, lowest, highest, amount }) {
  const options = Array.from({ length: highest - lowest + 1 }, (_, step) => [
    Number(lowest) + step,
    Number(lowest) + step,
  ]);
  return html`<${Choices} class="choices-scale" ...${{ name, label, options }} chosen=${amount} help=${SCALE_HELP[metric]} required />`;
}

function ContextField({ subject: { metric, contexts }, chosen }) {
  const [picked, setPicked] = useState(chosen ?? "");
  if (!contexts.length) return null;
  const options = contexts.map(({ context, label }) => [context, label]);
  if (metric === "glucose") {
    const all = [...options, ["", gettext("another time")]];
    return html`<${Choices} name="context" label=${gettext("When was it measured?")} options=${all} chosen=${chosen} />`;
  }
  const unspecified = isSleep(metric) ? gettext("night's sleep") : gettext("not specified");
  return html`<${Field} as="select" name="context" label=${gettext("Kind")} value=${picked} onChange=${(event) => setPicked(event.target.value)}>
    ${[["", unspecified], ...options].map(([value, label]) => html`<option value=${value}>${label}</option>`)}
  <//>`;
}
