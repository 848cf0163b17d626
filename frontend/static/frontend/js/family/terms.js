// What the two sides of a share choose.
import { gettext } from "../i18n.js";
import { Field } from "../ui/elements.js";
import { html } from "../ui/preact.js";

const choices = JSON.parse(document.getElementById("family-choices").textContent);
export const { relations: RELATIONS, roles: ROLES, alerts: ALERTS } = choices;

export function NameFields({ name = "", relation = "" }) {
  return html`<${Field} name="name" label=${gettext("What do you call them?")} help=${gettext("Such as Mum, or their first name. You can use it in chat.")} defaultValue=${name} maxlength="30" autocomplete="off" required />
    <${Field} as="select" name="relation" label=${gettext("They are your…")} required>
      ${!relation && html`<option value="" selected></option>`}
      ${Object.entries(RELATIONS).map(([value, label]) => html`<option value=${value} selected=${value === relation}>${label}</option>`)}
    <//>`;
}

export function AccessFields({ role = "view", alerts = [] }) {
  const choice = (type, name, value, label, isChosen) =>
    html`<label class="check"><input ...${{ type, name, value }} defaultChecked=${isChosen} />${label}</label>`;
  return html`<fieldset class="field family-choices">
      <legend>${gettext("What may they do with the record?")}</legend>
      <div class="choices">${Object.entries(ROLES).map(([value, label]) => choice("radio", "role", value, label, value === role))}</div>
    </fieldset>
    <fieldset class="field family-choices">
      <legend>${gettext("What should they be told of?")}</legend>
      <div class="choices">${Object.entries(ALERTS).map(([name, label]) => choice("checkbox", name, "on", label, alerts.includes(name)))}</div>
    </fieldset>`;
}

/** Reads the values of a form that holds `AccessFields`. */
export const accessIn = (values) => ({ role: values.role, alerts: Object.keys(ALERTS).filter((name) => name in values) });

export function Access({ role, alerts }) {
  const told = alerts.map((name) => ALERTS[name]).join(" · ") || gettext("Nothing");
  return html`<dl class="facts">
    <dt>${gettext("Record")}</dt><dd>${ROLES[role]}</dd>
    <dt>${gettext("Told of")}</dt><dd>${told}</dd>
  </dl>`;
}
