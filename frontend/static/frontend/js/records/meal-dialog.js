import { api } from "../api.js";
import { now } from "../calendar.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { Choices, MAX_NOTE_CHARS, When } from "./fields.js";

const KINDS = [
  ["breakfast", gettext("Breakfast")],
  ["lunch", gettext("Lunch")],
  ["dinner", gettext("Dinner")],
  ["snack", gettext("Snack")],
];

function likelyKind() {
  const { time } = now();
  if (time < "10:30") return "breakfast";
  return time < "16:00" ? "lunch" : "dinner";
}

/** Edits `meal`, or adds one. */
export function MealDialog({ meal, onSaved, onClose }) {
  const save = async (values) =>
    onSaved(await (meal ? api.patch(`/meals/${meal.id}`, values) : api.post("/meals", values)));
  return html`<${FormDialog} title=${gettext("Meal")} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
    <${Field} name="food" label=${gettext("What did you eat?")} defaultValue=${meal?.food ?? ""} maxlength=${MAX_NOTE_CHARS} autocomplete="off" required autofocus />
    <${Choices} name="kind" label=${gettext("Which meal?")} options=${KINDS} chosen=${meal?.kind ?? likelyKind()} />
    <${When} entry=${meal} />
  <//>`;
}
