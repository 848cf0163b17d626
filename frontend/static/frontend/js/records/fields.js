// What the forms for readings and meals share.
import { now, today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";

export const MAX_NOTE_CHARS = 1000;

/** A date and time on the person's clock. It adds `at` to the form only once touched, so "now" stays exact. */
export function When({ entry, dateLabel = gettext("Date") }) {
  const [moment, setMoment] = useState(() => entry ?? now());
  const [touched, setTouched] = useState(false);
  const bind = (part) => ({
    type: part,
    value: moment[part],
    required: true,
    onInput(event) {
      setMoment({ ...moment, [part]: event.target.value });
      setTouched(true);
    },
  });
  return html`<div class="field-pair">
    <${Field} label=${dateLabel} max=${entry?.date > today() ? entry.date : today()} ...${bind("date")} />
    <${Field} label=${gettext("Time")} ...${bind("time")} />
    ${touched && html`<input type="hidden" name="at" value="${moment.date}T${moment.time}" />`}
  </div>`;
}

/** Radio buttons. `options` is a list of `[value, label]`. */
export function Choices({ name, label, options, chosen, help, class: extra = "", ...rest }) {
  const option = ([value, text]) =>
    html`<label class="check"><input type="radio" name=${name} value=${value} defaultChecked=${value === chosen} ...${rest} /><span>${text}</span></label>`;
  return html`<fieldset class="field">
    <legend>${label}</legend>
    <div class="choices ${extra}">${options.map(option)}</div>
    ${help && html`<p class="field-help">${help}</p>`}
  </fieldset>`;
}
